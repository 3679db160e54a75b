//! The arena: statistics, schedules, records and reports.

mod statistics;

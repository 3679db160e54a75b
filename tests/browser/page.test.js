// The page, in headless Chromium, with the real engine. The suites share one browser, and so one process.

import "./suites/play.js";
import "./suites/tree.js";
import "./suites/accidents.js";
import "./suites/phone.js";
import "./suites/review.js";
import "./suites/exchange.js";
import "./suites/records.js";
import "./suites/failures.js";
import "./suites/site.js";

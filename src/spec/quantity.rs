//! The ordered values that options take, to and from text.

use std::time::Duration;

use bytesize::ByteSize;

/// A value that an option can hold to a range.
pub(crate) trait Quantity: Copy + PartialOrd {
    /// What an error message calls it.
    const NOUN: &str;
    /// Whether it has no fractions.
    const WHOLE: bool = false;

    fn read(text: &str) -> Option<Self>;

    /// Text that reads back as exactly this value.
    fn write(self) -> String;

    /// The value as a tuner sees it, if it is a plain number.
    fn number(self) -> Option<f64> {
        None
    }
}

macro_rules! plain_numbers {
    ($noun:literal, $whole:literal, $($type:ty)*) => {$(
        impl Quantity for $type {
            const NOUN: &str = $noun;
            const WHOLE: bool = $whole;

            fn read(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn write(self) -> String {
                self.to_string()
            }

            fn number(self) -> Option<f64> {
                // By way of text, so that an `f32` of 0.3 stays 0.3.
                self.write().parse().ok()
            }
        }
    )*};
}

plain_numbers!("a whole number", true, u8 u16 u32 u64 usize i32);
plain_numbers!("a number", false, f32 f64);

impl Quantity for Duration {
    const NOUN: &str = "a time";

    fn read(text: &str) -> Option<Self> {
        humantime::parse_duration(text).ok()
    }

    fn write(self) -> String {
        // Without spaces, a spec stays one word in a shell.
        humantime::format_duration(self).to_string().replace(' ', "")
    }
}

impl Quantity for ByteSize {
    const NOUN: &str = "a size";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn write(self) -> String {
        use bytesize::{GB, GIB, KB, KIB, MB, MIB, TB, TIB};
        // `Display` rounds, so take the largest unit that divides the size.
        let units = [
            (TIB, "TiB"),
            (TB, "TB"),
            (GIB, "GiB"),
            (GB, "GB"),
            (MIB, "MiB"),
            (MB, "MB"),
            (KIB, "KiB"),
            (KB, "kB"),
        ];
        let (size, unit) =
            units.into_iter().find(|&(size, _)| self.0.is_multiple_of(size)).unwrap_or((1, "B"));
        format!("{}{unit}", self.0 / size)
    }
}

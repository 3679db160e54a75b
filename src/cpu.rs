//! Run-time choice of instruction set, so that a plain build is fast on every CPU.
//!
//! Only x86-64 has a choice to make. Every 64-bit ARM CPU has NEON, so it is part of the baseline.

use std::num::NonZero;

/// Runs `work` compiled for the best instruction set that this CPU has.
///
/// Only code that is inlined into `work` gains, which is why the closure and the hot functions
/// beneath it are marked `#[inline(always)]`. Setting `QUORIDOR_PORTABLE` in the environment
/// picks the baseline instruction set, or AVX2 if it is `avx2`. All give the same results.
#[inline(always)]
pub fn fast<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    return x86::dispatch(work);
    #[cfg(not(target_arch = "x86_64"))]
    work()
}

/// The name of the instruction set that [`fast`] uses.
pub fn instruction_set() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    match x86::level() {
        x86::Level::Avx512 => return "AVX-512",
        x86::Level::Avx2 => return "AVX2",
        x86::Level::Sse2 => {}
    }
    if cfg!(target_arch = "aarch64") { "NEON" } else { "portable" }
}

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub mod x86 {
    use std::sync::LazyLock;

    /// The instruction sets that hot code is compiled for.
    #[derive(Clone, Copy)]
    pub enum Level {
        Sse2,
        Avx2,
        Avx512,
    }

    /// Defines `$run`, which compiles its argument with these CPU features, and `$detect`, which
    /// tells whether the CPU has them. Both come from one list, so they cannot disagree.
    macro_rules! with_features {
        ($run:ident, $detect:ident: $($feature:tt)+) => {
            $(#[target_feature(enable = $feature)])+
            #[inline]
            fn $run<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            fn $detect() -> bool {
                $(is_x86_feature_detected!($feature))&&+
            }
        };
    }
    with_features!(with_avx2, has_avx2: "avx2" "fma" "bmi1" "bmi2" "lzcnt" "popcnt");
    with_features!(with_avx512, has_avx512: "avx2" "fma" "bmi1" "bmi2" "lzcnt" "popcnt"
        "avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl");

    /// It stays out of line like the other two, so that callers do not pay for its stack frame.
    #[inline(never)]
    fn with_sse2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("QUORIDOR_PORTABLE") {
        None if has_avx512() => Level::Avx512,
        wanted if has_avx2() && wanted.as_ref().is_none_or(|name| name == "avx2") => Level::Avx2,
        _ => Level::Sse2,
    });

    /// The level in use. The CPU has all of its features.
    #[inline(always)]
    pub fn level() -> Level {
        *LEVEL
    }

    #[inline(always)]
    pub(super) fn dispatch<R>(work: impl FnOnce() -> R) -> R {
        match level() {
            // SAFETY: this level is chosen only if `has_avx512` finds the function's features.
            Level::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: this level is chosen only if `has_avx2` finds the function's features.
            Level::Avx2 => unsafe { with_avx2(work) },
            Level::Sse2 => with_sse2(work),
        }
    }
}

//! Run-time choice of instruction set, so that a plain build is fast on every CPU.

use std::num::NonZero;
use std::sync::LazyLock;

use pulp::Arch;

static ARCH: LazyLock<Arch> = LazyLock::new(|| match std::env::var_os("QUORIDOR_PORTABLE") {
    #[cfg(target_arch = "x86_64")]
    Some(name) if name == "avx2" => pulp::x86::V3::try_new().map_or(Arch::Scalar, Arch::V3),
    Some(_) => Arch::Scalar,
    None => Arch::new(),
});

/// Runs `work` compiled for the best instruction set that this CPU has.
///
/// Only code that is inlined into `work` gains, which is why the closure and the hot functions
/// beneath it are marked `#[inline(always)]`. Setting `QUORIDOR_PORTABLE` in the environment
/// picks the baseline instruction set, or AVX2 if it is `avx2`. All give the same results.
#[inline(always)]
pub fn fast<R>(work: impl FnOnce() -> R) -> R {
    ARCH.dispatch(work)
}

/// The instruction set that [`fast`] uses, for code that names its instructions.
#[inline(always)]
pub fn arch() -> Arch {
    *ARCH
}

/// The name of the instruction set that [`fast`] uses.
pub fn instruction_set() -> &'static str {
    match *ARCH {
        Arch::Scalar => "portable",
        #[cfg(target_arch = "x86_64")]
        Arch::V4(_) => "AVX-512",
        #[cfg(target_arch = "x86_64")]
        Arch::V3(_) => "AVX2",
        _ => "SIMD",
    }
}

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

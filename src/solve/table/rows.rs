//! The memory that holds a layer's rows: zeroed bytes that are aligned for vectors.

pub(super) use platform::{Rows, zeroed};

#[cfg(not(target_family = "wasm"))]
mod platform {
    pub use memmap2::MmapMut as Rows;

    pub fn zeroed(bytes: usize) -> std::io::Result<Rows> {
        let rows = Rows::map_anon(bytes)?;
        // Reads jump about in gigabytes. Huge pages spare them the page walks, where there are any.
        #[cfg(target_os = "linux")]
        let _ = rows.advise(memmap2::Advice::HugePage);
        Ok(rows)
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use std::io;
    use std::ops::{Deref, DerefMut};

    use crate::solve::table::pairs::Chunk;

    #[derive(Debug)]
    pub struct Rows {
        chunks: Box<[Chunk]>,
        bytes: usize,
    }

    pub fn zeroed(bytes: usize) -> io::Result<Rows> {
        let chunks = bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<Chunk>()));
        Ok(Rows { chunks: chunks.map_err(|()| io::ErrorKind::OutOfMemory)?, bytes })
    }

    impl Deref for Rows {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            &bytemuck::cast_slice(&self.chunks)[..self.bytes]
        }
    }

    impl DerefMut for Rows {
        fn deref_mut(&mut self) -> &mut [u8] {
            &mut bytemuck::cast_slice_mut(&mut self.chunks)[..self.bytes]
        }
    }
}

//! The last finished layer of a table, on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};

use super::layer::Layer;
use super::layout::Grid;
use super::space::{Problem, StateSpace};
use crate::disk;
use crate::solve::SolveError;

/// Names the format and its version.
const MAGIC: [u8; 16] = *b"quoridor layer 1";

/// What comes before the rows. Numbers are little-endian.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    base: [[u8; 16]; 2],
    size: [u8; 2],
    hands: [u8; 2],
    walls: u8,
    positions: [u8; 8],
    checksum: [u8; 8],
}

impl Header {
    /// The part that does not depend on the layer.
    fn of_problem(problem: Problem) -> Self {
        let Problem { grid, base, hands } = problem;
        Self {
            magic: MAGIC,
            base: [base.horizontal, base.vertical].map(u128::to_le_bytes),
            size: [grid.width as u8, grid.height as u8],
            hands,
            ..Self::zeroed()
        }
    }

    fn of_layer(problem: Problem, layer: &Layer) -> Self {
        Self {
            walls: layer.walls as u8,
            positions: layer.positions.to_le_bytes(),
            checksum: fxhash::hash64(&(layer.positions, &*layer.rows)).to_le_bytes(),
            ..Self::of_problem(problem)
        }
    }
}

/// One table's file. Its name tells tables apart, so that many can share a folder. Runs that need
/// the same table share its file too, and any layer that one of them saves serves all.
pub(super) struct Checkpoint<'a> {
    space: &'a StateSpace,
    path: PathBuf,
}

impl<'a> Checkpoint<'a> {
    /// Makes sure that `folder` can be written, before there is any work to lose.
    pub fn open(folder: &Path, space: &'a StateSpace) -> Result<Self, SolveError> {
        let Problem { grid: Grid { width, height }, base, hands: [attacker, defender] } =
            space.problem;
        let (horizontal, vertical) = (base.horizontal, base.vertical);
        let name =
            format!("{width}x{height}-{attacker}-{defender}-{horizontal:x}-{vertical:x}.layer");
        let checkpoint = Self { space, path: folder.join(name) };
        // If a file is in the folder's place, the probe reports that it is not a directory.
        let made = if folder.exists() { Ok(()) } else { fs::create_dir_all(folder) };
        made.and_then(|()| disk::probe(&checkpoint.path))
            .map_err(|error| checkpoint.failure(error))?;
        Ok(checkpoint)
    }

    /// The saved layer, if there is one.
    pub fn load(&self) -> Result<Option<Layer>, SolveError> {
        match File::open(&self.path).and_then(|file| self.read(file)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|error| self.failure(error)),
        }
    }

    /// Replaces the saved layer. A crash leaves the old one whole.
    pub fn save(&self, layer: &Layer) -> Result<(), SolveError> {
        let header = Header::of_layer(self.space.problem, layer);
        let saved = disk::replace(&self.path, |file| {
            file.write_all(bytemuck::bytes_of(&header))?;
            file.write_all(&layer.rows)
        });
        saved.map_err(|error| self.failure(error))
    }

    fn read(&self, mut file: File) -> io::Result<Layer> {
        let invalid = |reason| io::Error::other(format!("{reason}; delete it to start again"));
        let mut fill = |bytes: &mut [u8]| match file.read_exact(bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(invalid("it is cut short"))
            }
            result => result,
        };
        let mut header = Header::zeroed();
        fill(bytemuck::bytes_of_mut(&mut header))?;
        if header.magic != MAGIC {
            return Err(invalid("it is not a layer in this version's format"));
        }
        let walls = usize::from(header.walls);
        if !(1..=self.space.deepest()).contains(&walls) {
            return Err(invalid("it is damaged"));
        }
        let mut layer = Layer::allocate(self.space, walls)?;
        fill(&mut layer.rows)?;
        layer.positions = u64::from_le_bytes(header.positions);
        if header != Header::of_layer(self.space.problem, &layer) {
            return Err(invalid("it is damaged"));
        }
        Ok(layer)
    }

    fn failure(&self, error: io::Error) -> SolveError {
        SolveError::Checkpoint(self.path.clone(), error)
    }
}

//! The search graph's memory: two arenas that take turns.
//!
//! Nodes are added to the current arena. When it is full, the other is emptied and takes over, and
//! nodes are copied across as the search meets them. So memory is bounded, what the search still
//! uses survives, and it never pauses to collect the rest.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::Score;
use super::node::{Edge, Link, Node, NodeId, Span};
use super::outlook::{Outlook, SharedOutlook};
use crate::board::Player;

/// The current arena has no room left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Full;

const EDGES_PER_NODE: usize = 5;
const BYTES_PER_NODE: usize =
    size_of::<Node>() + EDGES_PER_NODE * size_of::<Edge>() + size_of::<Link>();

/// The items of a slice, handed out from the front.
struct Pool<T> {
    items: Box<[T]>,
    used: Padded,
}

/// A counter on a cache line of its own, as every thread writes it.
#[repr(align(64))]
struct Padded(AtomicUsize);

impl<T: Zeroable> Pool<T> {
    /// Item 0 is never handed out, so that index 0 can mean none.
    const FIRST: usize = 1;

    fn new(len: usize) -> Option<Self> {
        // Zeroed memory costs nothing until it is touched.
        let items = bytemuck::try_zeroed_slice_box(len).ok()?;
        Some(Self { items, used: Padded(AtomicUsize::new(Self::FIRST)) })
    }

    #[inline(always)]
    fn take(&self, count: usize) -> Result<usize, Full> {
        let start = self.used.0.fetch_add(count, Relaxed);
        if start + count <= self.items.len() { Ok(start) } else { Err(Full) }
    }

    /// Takes everything back, and returns the places that had been handed out.
    fn clear(&mut self) -> Range<usize> {
        Self::FIRST..std::mem::replace(self.used.0.get_mut(), Self::FIRST).min(self.items.len())
    }
}

struct Arena {
    nodes: Pool<Node>,
    edges: Pool<Edge>,
    /// A hash table of chains of nodes, by key.
    index: Box<[Link]>,
    /// One for each node in a game of four, and otherwise none.
    outlooks: Box<[SharedOutlook]>,
}

impl Arena {
    fn new(bytes: usize, has_outlooks: bool) -> Option<Self> {
        let node_bytes = BYTES_PER_NODE + usize::from(has_outlooks) * size_of::<SharedOutlook>();
        let nodes = (bytes / node_bytes).min(u32::MAX as usize / EDGES_PER_NODE);
        Some(Self {
            nodes: Pool::new(nodes)?,
            edges: Pool::new(nodes * EDGES_PER_NODE)?,
            index: bytemuck::try_zeroed_slice_box(nodes).ok()?,
            outlooks: bytemuck::try_zeroed_slice_box(usize::from(has_outlooks) * nodes).ok()?,
        })
    }

    fn clear(&mut self) {
        self.edges.clear();
        let used = self.nodes.clear();
        // A short search in a large arena has touched few of the index's pages.
        if used.len() > self.index.len() / 64 {
            bytemuck::fill_zeroes(&mut self.index);
        } else {
            for node in &self.nodes.items[used] {
                self.slot(node.key.load(Relaxed)).set(NodeId::NONE);
            }
        }
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &Link {
        &self.index[(((key >> 32) * self.index.len() as u64) >> 32) as usize]
    }

    #[inline(always)]
    fn find(&self, key: u64) -> Option<(NodeId, &Node)> {
        let mut id = self.slot(key).get();
        while id != NodeId::NONE {
            let node = &self.nodes.items[id.0 as usize];
            if node.key.load(Relaxed) == key {
                return Some((id, node));
            }
            id = node.next.get();
        }
        None
    }

    #[inline(always)]
    fn edges(&self, span: Span) -> &[Edge] {
        &self.edges.items[span.start as usize..][..usize::from(span.len)]
    }
}

pub(super) struct Tree {
    current: Arena,
    previous: Arena,
    bytes: usize,
    /// Whether `previous` holds anything worth looking up.
    flipped: bool,
}

impl Tree {
    /// A tree of at most `bytes`, unless the system refuses them.
    pub fn new(bytes: usize, has_outlooks: bool) -> Option<Self> {
        Some(Self {
            current: Arena::new(bytes / 2, has_outlooks)?,
            previous: Arena::new(bytes / 2, has_outlooks)?,
            bytes,
            flipped: false,
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub fn has_outlooks(&self) -> bool {
        !self.current.outlooks.is_empty()
    }

    pub fn clear(&mut self) {
        self.current.clear();
        self.flipped = false;
    }

    /// Makes room, at the price of the nodes that were not met since the last flip. Ids lapse.
    pub fn flip(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
        self.flipped = true;
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.current.nodes.items[id.0 as usize]
    }

    #[inline(always)]
    pub fn edges(&self, span: Span) -> &[Edge] {
        self.current.edges(span)
    }

    #[inline(always)]
    pub fn outlook(&self, id: NodeId) -> &SharedOutlook {
        &self.current.outlooks[id.0 as usize]
    }

    /// The node with this key, wherever it is.
    fn locate(&self, key: u64) -> Option<(&Arena, (NodeId, &Node))> {
        let mut arenas = [&self.current].into_iter().chain(self.flipped.then_some(&self.previous));
        arenas.find_map(|arena| Some((arena, arena.find(key)?)))
    }

    /// The edges of the node with this key, for reading only.
    pub fn peek(&self, key: u64) -> Option<&[Edge]> {
        self.locate(key).map(|(arena, (_, node))| arena.edges(node.span()))
    }

    /// The outlook of the node with this key, in a game of four.
    pub fn peek_outlook(&self, key: u64) -> Option<Outlook> {
        let (arena, (id, _)) = self.locate(key)?;
        Some(arena.outlooks[id.0 as usize].get())
    }

    /// The node with this key, brought into the current arena if need be.
    #[inline(always)]
    pub fn find(&self, key: u64) -> Result<Option<NodeId>, Full> {
        if let Some((id, _)) = self.current.find(key) {
            return Ok(Some(id));
        }
        match self.flipped.then(|| self.previous.find(key)).flatten() {
            Some(old) => self.carry_over(key, old).map(Some),
            None => Ok(None),
        }
    }

    fn carry_over(&self, key: u64, (old_id, old): (NodeId, &Node)) -> Result<NodeId, Full> {
        let span = self.add_edges(old.span().len, old.span().complete)?;
        for (edge, old) in self.edges(span).iter().zip(self.previous.edges(old.span())) {
            edge.copy(old, NodeId::NONE);
        }
        self.publish(key, |id, node| {
            node.reset(span, old.visits.get(), old.score.get(), old.first_score());
            if self.has_outlooks() {
                self.outlook(id).copy(&self.previous.outlooks[old_id.0 as usize]);
            }
        })
    }

    /// Adds a node with one visit and no edges.
    #[inline(always)]
    pub fn add_leaf(&self, key: u64, score: Score) -> Result<NodeId, Full> {
        self.publish(key, |_, node| node.reset(Span::default(), 1, score, score.mean()))
    }

    /// [`add_leaf`](Self::add_leaf), for a game of four.
    pub fn add_outlook(&self, key: u64, outlook: Outlook, mover: Player) -> Result<NodeId, Full> {
        let score = outlook.score_for(mover);
        self.publish(key, |id, node| {
            node.reset(Span::default(), 1, score, score.mean());
            self.outlook(id).reset(outlook);
        })
    }

    #[inline(always)]
    fn publish(&self, key: u64, fill: impl FnOnce(NodeId, &Node)) -> Result<NodeId, Full> {
        let id = NodeId(self.current.nodes.take(1)? as u32);
        let (node, slot) = (self.node(id), self.current.slot(key));
        node.key.store(key, Relaxed);
        fill(id, node);
        node.next.set(slot.get());
        slot.set(id);
        Ok(id)
    }

    /// Room for `len` edges, which the caller fills in.
    #[inline(always)]
    pub fn add_edges(&self, len: u16, complete: bool) -> Result<Span, Full> {
        Ok(Span { start: self.current.edges.take(len.into())? as u32, len, complete })
    }
}

//! The index of one group of movers, which a search brings up to date through a shared reference.
//!
//! A change only lists its row. So movers that nobody looks for cost nothing, and when many have changed between two
//! searches, the second packs them all anew instead of following each.

use super::Bvh;
use super::movers::Movers;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Between two searches a group follows so many changes. It is kept low, since they are wasted if more come.
const FEW_CHANGES: usize = 32;
/// And one more for so many of its members, which would have to be packed, and of all rows, which would be passed over.
const MEMBERS_A_CHANGE: usize = 64;
const ROWS_A_CHANGE: usize = 256;

/// Clones share the BVH until one of them changes it.
#[derive(Default)]
pub(super) struct MoverTree {
    current: OnceLock<Arc<Bvh>>,
    stale: Mutex<Stale>,
}

#[derive(Clone, Default)]
struct Stale {
    bvh: Option<Arc<Bvh>>,
    /// The rows that the BVH is wrong about, with repeats. With none it is only memory to pack into.
    changed: Vec<u32>,
}

impl Clone for MoverTree {
    fn clone(&self) -> MoverTree {
        // Another thread may be searching, and in the middle of moving the BVH over. The clone then packs its own.
        let stale = Some(self.stale()).filter(|stale| !stale.changed.is_empty()).map(|stale| stale.clone());
        let current = if stale.is_some() { OnceLock::new() } else { self.current.clone() };
        MoverTree { current, stale: Mutex::new(stale.unwrap_or_default()) }
    }
}

impl MoverTree {
    fn stale(&self) -> MutexGuard<'_, Stale> {
        self.stale.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that a row has come, gone or changed. Says whether the group, of so many members among so many rows, is
    /// still worth following.
    pub fn follow(&mut self, row: u32, members: usize, rows: usize) -> bool {
        let stale = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(bvh) = self.current.take() {
            stale.bvh = Some(bvh);
        } else if stale.changed.is_empty()
            || stale.changed.len() > FEW_CHANGES + members / MEMBERS_A_CHANGE + rows / ROWS_A_CHANGE
        {
            stale.changed.clear();
            return false;
        }
        stale.changed.push(row);
        true
    }

    /// `on_pack` is called if it is packed anew, after which it must hear of each change.
    #[inline]
    pub fn bvh(&self, movers: &Movers, group: u8, slack: f32, on_pack: impl FnOnce()) -> &Bvh {
        self.current.get_or_init(|| {
            let Stale { bvh, changed } = &mut *self.stale();
            let mut shared = bvh.take().unwrap_or_default();
            if changed.is_empty() {
                on_pack();
                pack(&mut shared, movers, group, slack);
            } else {
                let bvh = Arc::make_mut(&mut shared);
                changed.drain(..).for_each(|row| match movers.is_in_group(row, group) {
                    true => bvh.put(row, movers.fat_aabb(row).padded(slack)),
                    false => _ = bvh.remove(row),
                });
            }
            shared
        })
    }
}

#[inline(never)]
fn pack(shared: &mut Arc<Bvh>, movers: &Movers, group: u8, slack: f32) {
    if Arc::strong_count(shared) > 1 {
        *shared = Arc::default();
    }
    Arc::make_mut(shared).build(movers.of_group(group), |row| movers.fat_aabb(row), slack);
}

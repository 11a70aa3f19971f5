//! A short cut for the methods that scripts call in their innermost loops.
//!
//! With threads enabled, godot-rust makes two system calls to bind the node, which take several
//! times as long as reading a block. So after such a method the node lends its runtime to a list,
//! where the next call finds it by the node's address, and takes it back for anything else.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::builtin::Transform3D;
use godot::private::{Storage, as_storage};
use godot::sys;
use voxel_core::{Error, Result, World};

use super::VoxelWorld;
use super::content::Outdated;
use super::runtime::Runtime;

struct Loan {
    owner: usize,
    outdated: Outdated,
    cell_size: f64,
    runtime: Box<Runtime>,
}

// SAFETY: a borrower uses only the core's `World`, which is `Send`. The Godot objects in the
// runtime are touched, and dropped, only by the node after it has taken the loan back.
unsafe impl Send for Loan {}

static LOANS: Mutex<Vec<Loan>> = Mutex::new(Vec::new());

fn loans() -> MutexGuard<'static, Vec<Loan>> {
    LOANS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a node keeps its runtime, once it has one.
#[derive(Default)]
pub struct Home {
    runtime: Option<Box<Runtime>>,
    lent_as: Option<usize>,
    /// Whether the runtime has been taken out to run a scripted source.
    pub is_out: bool,
}

impl Home {
    #[inline]
    pub fn get(&mut self) -> Option<&mut Runtime> {
        if let Some(owner) = self.lent_as.take() {
            let mut loans = loans();
            let index = loans.iter().position(|loan| loan.owner == owner);
            self.runtime = index.map(|index| loans.swap_remove(index).runtime);
        }
        self.runtime.as_deref_mut()
    }

    /// Reads the world without taking it back.
    pub fn peek<T>(&self, read: impl FnOnce(&World) -> T) -> Option<T> {
        match self.lent_as {
            Some(owner) => loans()
                .iter()
                .find(|loan| loan.owner == owner)
                .map(|loan| read(&loan.runtime.world)),
            None => self.runtime.as_ref().map(|runtime| read(&runtime.world)),
        }
    }

    pub fn take(&mut self) -> Option<Box<Runtime>> {
        self.get();
        self.runtime.take()
    }

    pub fn set(&mut self, runtime: Box<Runtime>) {
        self.runtime = Some(runtime);
    }
}

/// The node that a method was called on, not yet bound.
#[derive(Clone, Copy)]
pub struct Instance(sys::GDExtensionClassInstancePtr);

impl Instance {
    /// # Safety
    /// `instance` is Godot's pointer to a `VoxelWorld` that outlives this value.
    pub unsafe fn new(instance: sys::GDExtensionClassInstancePtr) -> Self {
        Self(instance)
    }

    pub fn transform(self) -> Transform3D {
        // SAFETY: the contract of `new`.
        let node = unsafe { as_storage::<VoxelWorld>(self.0) }.base().__constructed_gd();
        if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() }
    }

    /// Does `work` on the world and its `cell_size`. It must change nothing when it fails, because it is then done
    /// again with the node bound, where `on_error` can report it.
    #[inline]
    pub fn with_world<T>(
        self,
        work: impl Fn(&mut World, f64) -> Result<T>,
        on_error: impl FnOnce(&mut VoxelWorld, Error) -> T,
    ) -> T {
        let owner = self.0.addr();
        if let Some(loan) =
            loans().iter_mut().find(|loan| loan.owner == owner && !loan.outdated.any())
            && let Ok(value) = work(&mut loan.runtime.world, loan.cell_size)
        {
            return value;
        }
        // SAFETY: the contract of `new`.
        let mut node = unsafe { as_storage::<VoxelWorld>(self.0) }.get_mut();
        let cell_size = node.cell_size;
        let value = node
            .generating(|runtime| work(&mut runtime.world, cell_size))
            .unwrap_or_else(|error| on_error(&mut node, error));
        // A script must never run while the list is locked.
        let may_lend = !node.runtime.is_out
            && node.runtime.get().is_some_and(|runtime| !runtime.used.has_script);
        if let Some(runtime) = node.runtime.runtime.take_if(|_| may_lend) {
            node.runtime.lent_as = Some(owner);
            loans().push(Loan { owner, outdated: node.outdated.clone(), cell_size, runtime });
        }
        value
    }
}

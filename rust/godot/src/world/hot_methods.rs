//! Finds a node's handle without binding the node, and registers the hottest methods by hand.
//!
//! With threads enabled, godot-rust makes system calls to bind a node, which take several times as long
//! as reading a block. `get_block`, `get_block_state`, `set_block` and `raycast` are what `#[func]` expands
//! to, less all that touches the node. So they are also safe on a thread while the node is being freed.
//!
//! This file and `enums.rs` lean on items that godot-rust hides from its docs, so its version is pinned.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use godot::global::Error as Code;
use godot::prelude::*;
use godot::private::{
    CallContext, Signature, handle_fallible_ptrcall, handle_fallible_varcall, handle_panic,
};
use godot::register::info::MethodFlags;
use godot::register::private::method::ClassMethodInfo;
use godot::sys;
use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::VoxelWorld;
use super::handle::Handle;
use crate::hit::VoxelHit;

/// Each node's handle, by the address that Godot passes to its methods. No address is ever followed.
static HANDLES: RwLock<FxHashMap<usize, Arc<Handle>>> =
    RwLock::new(FxHashMap::with_hasher(FxBuildHasher));

type Entry = Option<(usize, Arc<Handle>)>;

thread_local! {
    /// The entry that the main thread used last, which saves four atomic operations on each call. It is
    /// not dropped with the thread, since Godot is gone by then.
    static RECENT: Cell<ManuallyDrop<Entry>> = const { Cell::new(ManuallyDrop::new(None)) };
}

#[inline]
fn replace_recent(entry: Entry) -> Entry {
    ManuallyDrop::into_inner(RECENT.with(|recent| recent.replace(ManuallyDrop::new(entry))))
}

/// Keeps a handle in the list until it is dropped.
pub struct Listing(usize);

impl Listing {
    pub fn new(handle: Arc<Handle>) -> Self {
        let address = address_of(&handle.node);
        HANDLES.write().insert(address, handle);
        Self(address)
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        HANDLES.write().remove(&self.0);
        replace_recent(None);
    }
}

impl Handle {
    pub fn of(node: &Gd<VoxelWorld>) -> Arc<Self> {
        find(address_of(node)).unwrap_or_else(|| node.bind().handle.clone())
    }
}

impl VoxelWorld {
    /// Those that have entered the tree, the oldest first. It is for the main thread.
    pub fn all_in_use() -> Vec<Gd<Self>> {
        let handles = HANDLES.read();
        let used =
            handles.values().filter(|own| own.has_been_in_tree.load(Relaxed) && !own.is_freed());
        let mut worlds: Vec<Gd<Self>> = used.map(|own| own.node.clone().cast()).collect();
        worlds.sort_unstable_by_key(|own| own.instance_id());
        worlds
    }
}

#[inline]
fn find(address: usize) -> Option<Arc<Handle>> {
    HANDLES.read().get(&address).cloned()
}

#[inline]
fn with_handle<T>(address: usize, call: impl FnOnce(&Handle) -> T) -> Option<T> {
    let (handle, is_main_thread) = match replace_recent(None) {
        Some((known, handle)) if known == address && !handle.is_freed() => (handle, true),
        _ => (find(address)?, sys::is_main_thread()),
    };
    let value = call(&handle);
    if is_main_thread && !handle.is_freed() {
        replace_recent(Some((address, handle)));
    }
    Some(value)
}

fn address_of<T: GodotClass>(node: &Gd<T>) -> usize {
    // SAFETY: the node is alive. With no callbacks, Godot only looks up what godot-rust has stored.
    unsafe {
        sys::interface_fn!(object_get_instance_binding)(
            node.obj_sys(),
            sys::get_library().cast(),
            std::ptr::null(),
        )
        .addr()
    }
}

/// The arguments of a call that leaves some out, if each has exactly its type. godot-rust's own
/// conversion allocates.
macro_rules! exact_arguments {
    ($given:expr, $($type:ty $(= $default:expr)?),*) => {
        (|mut given: std::slice::Iter<&Variant>| {
            let arguments = ($(match given.next() {
                Some(argument) => argument.try_to::<$type>().ok()?,
                None => None::<$type>$(.or(Some($default)))??,
            },)*);
            given.next().is_none().then_some(arguments)
        })($given.iter())
    };
}

macro_rules! register {
    ($method:ident($($name:ident: $type:ty $(= $default:expr)?),*) -> $result:ty, or $when_freed:expr) => {{
        type Call = Signature<($($type,)*), $result>;
        const CONTEXT: CallContext = CallContext::func("VoxelWorld", stringify!($method));

        fn call(instance: sys::GDExtensionClassInstancePtr, ($($name,)*): ($($type,)*)) -> $result {
            with_handle(instance.addr(), |handle| handle.$method($($name),*)).unwrap_or($when_freed)
        }

        unsafe extern "C" fn by_variants(
            _: *mut c_void,
            instance: sys::GDExtensionClassInstancePtr,
            arguments: *const sys::GDExtensionConstVariantPtr,
            count: sys::GDExtensionInt,
            result: sys::GDExtensionVariantPtr,
            error: *mut sys::GDExtensionCallError,
        ) {
            // SAFETY: Godot gives `count` pointers to variants, and room for the result and the error.
            unsafe {
                let given: &[&Variant] = if count > 0 { std::slice::from_raw_parts(arguments.cast(), count as usize) } else { &[] };
                if let Some(exact) = exact_arguments!(given, $($type $(= $default)?),*)
                    && let Ok(value) = handle_panic(|| CONTEXT.to_string(), AssertUnwindSafe(|| call(instance, exact)))
                {
                    result.cast::<Variant>().write(value.to_variant());
                    return (*error).error = sys::GDEXTENSION_CALL_OK;
                }
            }
            let defaults = [$($($default.to_variant(),)?)*];
            // SAFETY: the pointers are Godot's, for a call with this signature.
            unsafe {
                handle_fallible_varcall(&CONTEXT, &mut *error, || {
                    Call::in_varcall(instance, &CONTEXT, arguments, count, &defaults, result, error, call)
                });
            }
        }

        unsafe extern "C" fn by_pointers(
            _: *mut c_void,
            instance: sys::GDExtensionClassInstancePtr,
            arguments: *const sys::GDExtensionConstTypePtr,
            result: sys::GDExtensionTypePtr,
        ) {
            // SAFETY: the pointers are Godot's, for a call with this signature.
            handle_fallible_ptrcall(&CONTEXT, || unsafe {
                Call::in_ptrcall(instance, &CONTEXT, arguments, result, call, sys::PtrcallType::Standard)
            });
        }

        // SAFETY: both functions take the signature that is declared here.
        let method = unsafe {
            ClassMethodInfo::from_signature::<VoxelWorld, ($($type,)*), $result>(
                stringify!($method).into(),
                Some(by_variants),
                Some(by_pointers),
                MethodFlags::NORMAL,
                &[$(stringify!($name)),*],
                vec![$($($default.to_variant(),)?)*],
            )
        };
        method.register_extension_class_method();
    }};
}

/// To be called once the class itself is registered.
pub fn register() {
    register!(get_block(cell: Vector3i) -> i64, or -1);
    register!(get_block_state(cell: Vector3i) -> i64, or -1);
    register!(set_block(cell: Vector3i, id: i64, state: i64 = 0) -> Code, or Code::ERR_UNAVAILABLE);
    register!(raycast(origin: Vector3, direction: Vector3, max_distance: f64, mask: i64 = 1) -> Option<Gd<VoxelHit>>, or None);
}

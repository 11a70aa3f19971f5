//! Registers `get_block`, `get_block_state` and `set_block` so that a call does not bind the node.
//!
//! This is what `#[func]` expands to, less the binding; `loan.rs` says why. It leans on items that
//! godot-rust hides from its docs, which is one reason that its version is pinned.

use std::ffi::c_void;

use godot::global::Error as Code;
use godot::prelude::*;
use godot::private::{CallContext, Signature, handle_fallible_ptrcall, handle_fallible_varcall};
use godot::register::info::MethodFlags;
use godot::register::private::method::ClassMethodInfo;
use godot::sys;
use voxel_core::{Block, Edit, World};

use super::VoxelWorld;
use super::blocks::checked_block;
use super::loan::Instance;
use crate::convert::to_cell;

fn read(node: Instance, cell: Vector3i) -> Option<Block> {
    node.with_world(|world| Ok(world.block(to_cell(cell)).ok()), |_, _| None)
}

fn get_block(node: Instance, (cell,): (Vector3i,)) -> i64 {
    read(node, cell).map_or(-1, |block| block.id().into())
}

fn get_block_state(node: Instance, (cell,): (Vector3i,)) -> i64 {
    read(node, cell).map_or(-1, |block| block.state().into())
}

fn set_block(node: Instance, (cell, id, state): (Vector3i, i64, i64)) -> Code {
    let set =
        |world: &mut World| world.apply(Edit::Set(to_cell(cell), checked_block(world, id, state)?));
    node.with_world(|world| set(world).map(|()| Code::OK), |node, error| node.code(Err(error)))
}

macro_rules! register {
    ($method:ident($($name:ident: $type:ty),*) -> $result:ty, defaults: [$($default:expr),*]) => {{
        type Call = Signature<($($type,)*), $result>;
        const CONTEXT: CallContext = CallContext::func("VoxelWorld", stringify!($method));

        fn call(instance: sys::GDExtensionClassInstancePtr, arguments: ($($type,)*)) -> $result {
            // SAFETY: Godot calls a class's methods only on live instances of that class.
            $method(unsafe { Instance::new(instance) }, arguments)
        }

        unsafe extern "C" fn by_variants(
            _: *mut c_void,
            instance: sys::GDExtensionClassInstancePtr,
            arguments: *const sys::GDExtensionConstVariantPtr,
            count: sys::GDExtensionInt,
            result: sys::GDExtensionVariantPtr,
            error: *mut sys::GDExtensionCallError,
        ) {
            let defaults = [$($default.to_variant()),*];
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
                vec![$($default.to_variant()),*],
            )
        };
        method.register_extension_class_method();
    }};
}

/// To be called once the class itself is registered.
pub fn register() {
    register!(get_block(cell: Vector3i) -> i64, defaults: []);
    register!(get_block_state(cell: Vector3i) -> i64, defaults: []);
    register!(set_block(cell: Vector3i, id: i64, state: i64) -> Code, defaults: [0]);
}

//! Registers `get_block`, `get_block_state`, `set_block` and `raycast` so that a call does not bind the node.
//!
//! This is what `#[func]` expands to, less the binding; `loan.rs` says why. It leans on items that
//! godot-rust hides from its docs, which is one reason that its version is pinned.

use std::ffi::c_void;
use std::panic::AssertUnwindSafe;

use godot::global::Error as Code;
use godot::prelude::*;
use godot::private::{
    CallContext, Signature, handle_fallible_ptrcall, handle_fallible_varcall, handle_panic,
};
use godot::register::info::MethodFlags;
use godot::register::private::method::ClassMethodInfo;
use godot::sys;
use voxel_core::{Block, Edit, World};

use super::VoxelWorld;
use super::blocks::checked_block;
use super::loan::Instance;
use super::queries::cast_ray;
use crate::convert::to_cell;
use crate::hit::VoxelHit;

fn read(node: Instance, cell: Vector3i) -> Option<Block> {
    node.with_world(|world, _| Ok(world.block(to_cell(cell)).ok()), |_, _| None)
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
    node.with_world(|world, _| set(world).map(|()| Code::OK), |node, error| node.code(Err(error)))
}

fn raycast(node: Instance, ray: (Vector3, Vector3, f64, i64)) -> Option<Gd<VoxelHit>> {
    let transform = node.transform();
    let cast = |world: &mut World, cell_size| {
        cast_ray(world, transform.scaled_local(Vector3::splat(cell_size as f32)), ray)
    };
    let hit = node.with_world(cast, |node, error| node.ok(Err(error)).flatten());
    hit.map(|(hit, position)| VoxelHit::create(hit, position))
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
    ($method:ident($($name:ident: $type:ty $(= $default:expr)?),*) -> $result:ty) => {{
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
    register!(get_block(cell: Vector3i) -> i64);
    register!(get_block_state(cell: Vector3i) -> i64);
    register!(set_block(cell: Vector3i, id: i64, state: i64 = 0) -> Code);
    register!(raycast(origin: Vector3, direction: Vector3, max_distance: f64, mask: i64 = 1) -> Option<Gd<VoxelHit>>);
}

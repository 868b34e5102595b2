//! One type that holds a position of any of several types.

use std::ops::ControlFlow;

/// A type whose values an enum `V` can hold.
pub(crate) trait Variant<V>: Sized + Send + Sync + 'static {
    fn wrap(self) -> V;

    /// Returns what `value` holds, if it is of this type.
    fn peek(value: &V) -> Option<&Self>;
}

/// Declares an enum with a variant for each type, and makes each type a [`Variant`] of it.
macro_rules! variants {
    ($(#[$doc:meta])* enum $name:ident { $($variant:ident($type:ty),)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name {
            $($variant($type),)*
        }

        impl $name {
            pub(crate) fn as_any(&self) -> &dyn std::any::Any {
                match self {
                    $(Self::$variant(x) => x,)*
                }
            }
        }

        $(impl $crate::variant::Variant<$name> for $type {
            #[inline]
            fn wrap(self) -> $name {
                $name::$variant(self)
            }

            #[inline]
            fn peek(value: &$name) -> Option<&Self> {
                match value {
                    $name::$variant(x) => Some(x),
                    _ => None,
                }
            }
        })*
    };
}
pub(crate) use variants;

/// A visitor that can cross a trait object.
pub(crate) type Visitor<'a, P> = &'a mut dyn FnMut(&P) -> ControlFlow<()>;

/// Runs `walk` with a [`Visitor`] made from `visit`, and returns the value with which that broke.
#[inline]
pub(crate) fn visit_through<P, B>(
    mut visit: impl FnMut(&P) -> ControlFlow<B>,
    walk: impl FnOnce(Visitor<P>),
) -> ControlFlow<B> {
    let mut flow = ControlFlow::Continue(());
    walk(&mut |x| visit(x).map_break(|value| flow = ControlFlow::Break(value)));
    flow
}

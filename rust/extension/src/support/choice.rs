//! Enums for properties.

/// Declares an enum for a property. A number that is not in it is refused with an error, where
/// gdext's own would panic.
macro_rules! choice {
    (enum $name:ident { $first:ident $(, $rest:ident)* $(,)? }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, GodotConvert, Export)]
        #[godot(via = i64)]
        pub enum $name {
            #[default]
            $first,
            $($rest),*
        }

        impl godot::register::property::Var for $name {
            type PubType = Self;

            fn var_get(field: &Self) -> i64 {
                *field as i64
            }

            fn var_set(field: &mut Self, value: i64) {
                match Self::try_from_godot(value) {
                    Ok(choice) => *field = choice,
                    Err(_) => godot_error!("{value} is not a valid {}.", stringify!($name)),
                }
            }

            fn var_pub_get(field: &Self) -> Self {
                *field
            }

            fn var_pub_set(field: &mut Self, value: Self) {
                *field = value;
            }
        }
    };
}

pub(crate) use choice;

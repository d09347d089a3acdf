//! The rules that the games do differently. In each, `Plain` is the first release's.

macro_rules! rules {
    ($(
        $(#[$doc:meta])*
        $rule:ident { $($(#[$variant_doc:meta])* $variant:ident $name:literal,)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $rule {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $rule {
            /// A choice's place here is its number in stored tunings, so new ones go last.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// As `SurfMovement` spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    )*};
}

rules! {
    /// What becomes of a press of jump that comes too early.
    JumpRule {
        /// It is forgotten after `jump_buffer_time`.
        Plain "plain",
        /// It waits for as long as the key is held.
        Quake "quake",
    }

    /// How a walker meets slopes and the feet of ramps.
    SlopeRule {
        /// It follows any slope, and a ramp is a wall unless it is run at fast.
        Plain "plain",
        /// It moves level, and a slope that would lift it faster than `lift_off_speed` starts a slide.
        Source "source",
        /// As `Source`, but it rides up any ramp, and a slide ends a tick sooner.
        GoldSrc "goldsrc",
        /// As `Source`, but it rides up any ramp, and a jump adds to the lift.
        QuakeWorld "quakeworld",
        /// Input is tilted into the slope, a new slope takes the speed that enters it, and a step
        /// ends a rise. It rides up any ramp.
        Quake3 "quake3",
    }

    /// When a crouch slows the body, and how it ends.
    CrouchRule {
        /// It slows from the press, and the hull grows on release.
        Plain "plain",
        /// It slows from the press, and the hull grows after `stand_time`.
        Source "source",
        /// It slows only while the hull is small, and the hull grows on release.
        GoldSrc "goldsrc",
    }

    /// How a ladder is taken and left.
    LadderRule {
        /// Pressing toward it takes hold.
        Plain "plain",
        /// As `Plain`, but the tick of a jump is a tick in the air.
        Source "source",
        /// As `Source`, but touching it takes hold, and holding jump keeps off it.
        GoldSrc "goldsrc",
    }

    /// How water is entered and swum in.
    SwimRule {
        /// A swimmer goes where it looks.
        Plain "plain",
        /// As `GoldSrc`, but looking up or holding jump steers up steeply, and the quarter-strength
        /// rule holds in water.
        Source "source",
        /// Gravity stops as soon as a move ends waist-deep, and a crouch slows a swimmer.
        GoldSrc "goldsrc",
        /// Swimming starts at half the eyes' height, and wet feet slow a runner and a jumper.
        Quake3 "quake3",
    }

    /// How a swimmer climbs out at a bank.
    WaterExitRule {
        /// Swimming at the bank leaps straight up, and the keys still steer.
        Plain "plain",
        /// An early leap drifts at the bank under half gravity, until the feet are dry.
        Source "source",
        /// The leap drifts at the bank with no gravity, until the feet are dry.
        GoldSrc "goldsrc",
        /// The leap drifts forward until its peak, with no gravity while waist-deep.
        QuakeWorld "quakeworld",
        /// The leap is fast and forward until its peak, under double gravity.
        Quake3 "quake3",
    }
}

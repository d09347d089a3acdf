//! `SurfContact`.

use godot::prelude::*;
use surf_movement::Contact;

use crate::physics::colliders;
use crate::physics::surfaces::surface_at;
use crate::support::convert::ToGodotVector;

/// Something that a [SurfCharacterBody3D] touched in a tick.
///
/// [method SurfCharacterBody3D.get_contacts] and [method SurfTick.get_contacts] list them. It does not change afterwards.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SurfContact {
    /// The surface's true normal, pointing at the body.
    #[var(get, no_set)]
    normal: PhantomVar<Vector3>,
    /// The global point of contact.
    #[var(get, no_set)]
    position: PhantomVar<Vector3>,
    /// The node that was touched, or null once it is freed.
    #[var(get, no_set)]
    collider: PhantomVar<Option<Gd<Node>>>,
    /// The speed into the surface just before it was met, in m/s. It is near 0 for lasting contact.
    #[var(get, no_set)]
    impact_speed: PhantomVar<f32>,
    /// The name of the material that was touched, on an imported level. Elsewhere it is empty.
    #[var(get, no_set)]
    surface: PhantomVar<StringName>,
    contact: Contact,
    object: Option<InstanceId>,
}

#[godot_api]
impl SurfContact {
    #[func]
    fn get_normal(&self) -> Vector3 {
        self.contact.normal.to_godot()
    }

    #[func]
    fn get_position(&self) -> Vector3 {
        self.contact.position.to_godot()
    }

    #[func]
    fn get_collider(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.object?).ok()
    }

    #[func]
    fn get_impact_speed(&self) -> f32 {
        self.contact.impact_speed
    }

    #[func]
    fn get_surface(&self) -> StringName {
        let name = |collider: Gd<Node>| {
            surface_at(&collider.upcast(), self.get_position(), self.get_normal())
        };
        self.get_collider().map(name).unwrap_or_default()
    }
}

impl SurfContact {
    pub fn list(contacts: &[Contact]) -> Array<Gd<Self>> {
        let wrap = |contact: &Contact| {
            let mut made = Self::new_gd();
            let mut fields = made.bind_mut();
            (fields.contact, fields.object) = (*contact, colliders::object_of(contact.collider));
            drop(fields);
            made
        };
        contacts.iter().map(wrap).collect()
    }
}

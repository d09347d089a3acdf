//! The sites of a running game, and the nodes that have yet to be taken into them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use surf_movement::logic::PartId;

use super::plan::Owner;
use super::site::Site;
use super::visit::Visit;

struct World {
    space: Rid,
    site: Rc<RefCell<Site>>,
    members: HashMap<InstanceId, Rc<dyn Owner>>,
    /// Those that have come, gone or changed, in an order that does not vary.
    changed: BTreeMap<i64, InstanceId>,
}

#[derive(Default)]
struct Registry {
    worlds: Vec<World>,
    /// Connected to `process_frame` while there is any world.
    painter: Option<Callable>,
}

thread_local! {
    // A destructor would run after the engine has gone.
    static REGISTRY: ManuallyDrop<RefCell<Registry>> = ManuallyDrop::default();
}

/// Nothing inside `act` calls a node of ours or a script.
fn with<T>(act: impl FnOnce(&mut Registry) -> Option<T>) -> Option<T> {
    REGISTRY.with(|registry| act(&mut *registry.try_borrow_mut().ok()?))
}

/// Something that has happened to an [`Owner`].
#[derive(Clone, Copy)]
pub enum Change {
    /// It has entered a world, or its plan is out of date.
    Planned,
    Removed,
}

impl Change {
    pub fn of(notification: Node3DNotification) -> Option<Self> {
        match notification {
            Node3DNotification::ENTER_WORLD | Node3DNotification::CHILD_ORDER_CHANGED => {
                Some(Self::Planned)
            }
            // By `EXIT_WORLD` physics interpolation has let go of a node, and moving it would crash.
            Node3DNotification::EXIT_TREE | Node3DNotification::EXIT_WORLD => Some(Self::Removed),
            _ => None,
        }
    }

    /// The node must not be borrowed.
    pub fn apply<T: Inherits<Node3D>>(self, node: Gd<T>)
    where
        Gd<T>: Owner,
    {
        let owner = node.clone().upcast::<Node3D>();
        if !owner.is_inside_tree() || Engine::singleton().is_editor_hint() {
            return;
        }
        match self {
            Self::Planned => with(|registry| registry.add(&owner, Rc::new(node))),
            // Dropping a site puts its nodes back, so that waits until the registry is free.
            Self::Removed => with(|registry| registry.remove(&owner)).map(drop),
        };
    }
}

impl Registry {
    fn add(&mut self, node: &Gd<Node3D>, owner: Rc<dyn Owner>) -> Option<()> {
        let space = node.get_world_3d()?.get_space();
        if self.painter.is_none() {
            let painter = Callable::from_fn("draw_surf_movers", |_| draw_all());
            (node.get_tree()).connect("process_frame", self.painter.insert(painter) as &Callable);
        }
        if self.worlds.iter().all(|world| world.space != space) {
            self.worlds.push(World {
                space,
                site: Rc::default(),
                members: HashMap::new(),
                changed: BTreeMap::new(),
            });
        }
        let world = self.worlds.iter_mut().find(|world| world.space == space)?;
        let id = node.instance_id();
        world.members.insert(id, owner);
        world.changed.insert(id.to_i64(), id);
        Some(())
    }

    /// Returns its world, if it was the last there.
    fn remove(&mut self, node: &Gd<Node3D>) -> Option<World> {
        let id = node.instance_id();
        let at = (self.worlds.iter()).position(|world| world.members.contains_key(&id))?;
        let world = &mut self.worlds[at];
        world.members.remove(&id);
        world.changed.insert(id.to_i64(), id);
        let emptied = world.members.is_empty().then(|| self.worlds.remove(at));
        if let Some(painter) = self.painter.take_if(|_| self.worlds.is_empty()) {
            node.get_tree().disconnect("process_frame", &painter);
        }
        emptied
    }
}

/// The logic of a physics space, brought up to date, if it has any.
pub fn visit(space: Rid) -> Option<Visit> {
    let (site, changed) = with(|registry| {
        let world = (registry.worlds.iter_mut()).find(|world| world.space == space)?;
        let changed = std::mem::take(&mut world.changed).into_values();
        let changed: Vec<_> = (changed.map(|id| (id, world.members.get(&id).cloned()))).collect();
        Some((world.site.clone(), changed))
    })?;
    // All go first, since a newcomer may have the name of one that has gone.
    for (id, _) in &changed {
        site.try_borrow_mut().ok()?.remove(*id);
    }
    for (id, owner) in changed {
        let node = Gd::<Node3D>::try_from_instance_id(id).ok();
        if let Some((node, plan)) = node.zip(owner.and_then(|owner| owner.plan())) {
            site.try_borrow_mut().ok()?.install(node, plan);
        }
    }
    Some(Visit(site))
}

/// The owner must not be borrowed.
pub fn first_part_of(owner: &Gd<Node3D>) -> Option<PartId> {
    let Visit(site) = visit(owner.get_world_3d()?.get_space())?;
    site.try_borrow().ok()?.first_part_of(owner.instance_id())
}

fn draw_all() {
    let spaces = with(|registry| Some(Vec::from_iter(registry.worlds.iter().map(|it| it.space))));
    let tree = Engine::singleton().get_main_loop();
    let tree = tree.and_then(|tree| tree.try_cast::<SceneTree>().ok());
    let root = (tree.filter(|tree| !tree.is_paused())).and_then(|tree| tree.get_root());
    let delta = root.map_or(0.0, |root| root.get_process_delta_time());
    for Visit(site) in spaces.into_iter().flatten().filter_map(visit) {
        let drawings = site.try_borrow_mut().map(|mut site| site.draw(delta));
        drawings.into_iter().flatten().for_each(|it| it.apply());
    }
}

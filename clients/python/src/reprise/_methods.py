# Written by scripts/generate from the schemas. Do not edit.
"""A method for each command, query and request."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from . import messages as m
from ._pending import Pending

T = TypeVar("T")


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if value is not None and key != "self"}


class CommandMethods(Generic[T]):
    def _command(self, name: str, fields: dict[str, Any]) -> T:
        raise NotImplementedError

    def create_geometry(
        self, id: int | None = None, *, name: str | None = None, hull: m.Hull | None = None,
        mesh: m.Mesh | None = None, height_field: m.HeightField | None = None,
        cylinder: m.Cylinder | None = None, cone: m.Cone | None = None,
        compound: m.Compound | None = None,
    ) -> T:
        """The definition of a geometry, which `create_geometry` adds to the world. A geometry never
        changes, and any number of shapes can share it.
        """
        return self._command("create_geometry", _given(locals()))

    def destroy_geometry(self, geometry: int | None = None) -> T:
        """Destroys a geometry. The command is refused while a shape uses the geometry."""
        return self._command("destroy_geometry", _given(locals()))

    def create_body(
        self, id: int | None = None, *, name: str | None = None, type: m.BodyType | None = None,
        position: m.Numbers | None = None, rotation: m.Numbers | None = None,
        linear_velocity: m.Numbers | None = None, angular_velocity: m.Numbers | None = None,
        linear_damping: float | None = None, angular_damping: float | None = None,
        gravity_factor: float | None = None, bullet: bool | None = None,
        lock_rotation: bool | None = None, locks: m.Locks | None = None,
        allow_sleep: bool | None = None, enabled: bool | None = None, user_value: int | None = None,
        mass: float | None = None, centre_of_mass: m.Numbers | None = None,
        inertia: m.Numbers | None = None, inertia_rotation: m.Numbers | None = None,
        gyroscopic: bool | None = None, shapes: Sequence[m.ShapeDef] | None = None,
        min_substeps: int | None = None, pose_history_ticks: int | None = None,
    ) -> T:
        """The definition of a rigid body, which `create_body` adds to the world.

        type: Default "dynamic".
        position: The position of the body's origin.
        linear_velocity: The velocity of the centre of mass.
        linear_damping: The damping of the linear velocity, in 1/s. Each substep of h seconds
            multiplies the velocity by max(0, 1 - damping * h).
        angular_damping: The damping of the angular velocity, in 1/s. It works as `linear_damping`
            does.
        gravity_factor: The factor by which gravity is multiplied for this body. Default 1.
        bullet: Whether the body is swept against dynamic bodies too, and not only against static
            and kinematic ones. Default False.
        lock_rotation: Whether the body cannot turn. It is short for setting the three `about`
            locks. Default False.
        allow_sleep: Whether the body may fall asleep. Default True.
        enabled: Whether the body takes part in the simulation. `disable_body` describes a body that
            does not. Default True.
        user_value: A value that the engine keeps for the caller, who can read it back.
        mass: The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to
            match.
        centre_of_mass: The centre of mass in the body's frame, in place of what the shapes give.
        inertia: The principal moments of inertia about the centre of mass, in kg m^2, in place of
            what the shapes give.
        inertia_rotation: The rotation from the principal axes of `inertia` to the body's frame.
        gyroscopic: Whether the gyroscopic term is integrated, so that an uneven body wobbles as it
            spins. Default False.
        shapes: The body's shapes, which give it its mass. A dynamic body whose shapes have no mass
            weighs 1 kg.
        min_substeps: The fewest substeps that the body and all that it touches or is joined to take
            in a tick. It has no effect below the world's `substeps`. It needs revision 2.
        pose_history_ticks: The number of past ticks, up to 256, for which the world keeps the
            body's pose, so that queries and rules can meet the body where it was. It needs revision
            2.
        """
        return self._command("create_body", _given(locals()))

    def destroy_body(self, body: int | None = None) -> T:
        """Destroys a body with its joints and its vehicle, and wakes what it touched."""
        return self._command("destroy_body", _given(locals()))

    def create_joint(
        self, id: int | None = None, *, name: str | None = None, body_a: int | None = None,
        body_b: int | None = None, frame_a: m.Frame | None = None, frame_b: m.Frame | None = None,
        collide_connected: bool | None = None, spherical: m.Spherical | None = None,
        revolute: m.Revolute | None = None, weld: m.Weld | None = None,
        distance: m.Distance | None = None, prismatic: m.Prismatic | None = None,
        wheel: m.Wheel | None = None, motor: m.MotorJoint | None = None,
        parallel: m.Parallel | None = None, filter: m.FilterJoint | None = None,
        six_axis: m.SixAxis | None = None, force_threshold: float | None = None,
        torque_threshold: float | None = None, breakable: bool | None = None,
    ) -> T:
        """The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes
        both bodies, except that a filter joint wakes them only if they touch.

        collide_connected: Whether the two bodies still collide with each other. Default False.
        force_threshold: The force in newtons above which the reaction in any substep overloads the
            joint. The default is 0, which means never.
        torque_threshold: The torque in N m above which the reaction in any substep overloads the
            joint. The default is 0, which means never.
        breakable: Whether an overload destroys the joint, with a `joint_break` event. If not, each
            tick with an overload has a `joint_overload` event. The default is true.
        """
        return self._command("create_joint", _given(locals()))

    def destroy_joint(self, joint: int | None = None) -> T:
        """Destroys a joint."""
        return self._command("destroy_joint", _given(locals()))

    def apply_impulse(
        self, body: int | None = None, *, impulse: m.Numbers | None = None,
        point: m.Numbers | None = None,
    ) -> T:
        """Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore
        it.

        point: The point of application, in world coordinates. It defaults to the centre of mass.
        """
        return self._command("apply_impulse", _given(locals()))

    def apply_angular_impulse(
        self, body: int | None = None, *, impulse: m.Numbers | None = None,
    ) -> T:
        """Applies an angular impulse, which changes a dynamic body's angular velocity at once.
        Other bodies ignore it.
        """
        return self._command("apply_angular_impulse", _given(locals()))

    def apply_force(
        self, body: int | None = None, *, force: m.Numbers | None = None,
        point: m.Numbers | None = None,
    ) -> T:
        """Applies a force to a dynamic body throughout the next tick. Other bodies ignore it.

        point: The point of application, in world coordinates. It defaults to the centre of mass.
        """
        return self._command("apply_force", _given(locals()))

    def apply_torque(self, body: int | None = None, *, torque: m.Numbers | None = None) -> T:
        """Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it."""
        return self._command("apply_torque", _given(locals()))

    def set_velocity(
        self, body: int | None = None, *, linear: m.Numbers | None = None,
        angular: m.Numbers | None = None,
    ) -> T:
        """Sets a body's linear velocity, angular velocity or both. A field that is left out stays
        as it is. A static body ignores the command.
        """
        return self._command("set_velocity", _given(locals()))

    def set_pose(
        self, body: int | None = None, *, position: m.Numbers | None = None,
        rotation: m.Numbers | None = None,
    ) -> T:
        """Teleports a body. A field that is left out stays as it is."""
        return self._command("set_pose", _given(locals()))

    def set_gravity(self, gravity: m.Numbers | None = None) -> T:
        """Sets the world's gravity. If the value changes, every dynamic body wakes."""
        return self._command("set_gravity", _given(locals()))

    def set_body(
        self, body: int | None = None, *, name: str | None = None, user_value: int | None = None,
        linear_damping: float | None = None, angular_damping: float | None = None,
        gravity_factor: float | None = None, bullet: bool | None = None,
        gyroscopic: bool | None = None, allow_sleep: bool | None = None,
        locks: m.Locks | None = None, min_substeps: int | None = None,
        pose_history_ticks: int | None = None,
    ) -> T:
        """Changes a body's options, and wakes it. A field that is left out stays as it is.

        locks: The new locks, which replace all six of the body's.
        """
        return self._command("set_body", _given(locals()))

    def set_mass(
        self, body: int | None = None, *, mass: float | None = None,
        centre_of_mass: m.Numbers | None = None, inertia: m.Numbers | None = None,
        inertia_rotation: m.Numbers | None = None,
    ) -> T:
        """Replaces the overrides of a body's mass properties, and wakes the body. A property that
        is left out is computed from its shapes again.

        mass: The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to
            match.
        centre_of_mass: The centre of mass in the body's frame, in place of what the shapes give.
        inertia: The principal moments of inertia about the centre of mass, in kg m^2, in place of
            what the shapes give.
        inertia_rotation: The rotation from the principal axes of `inertia` to the body's frame.
        """
        return self._command("set_mass", _given(locals()))

    def set_type(self, body: int | None = None, *, type: m.BodyType | None = None) -> T:
        """Changes a body's type, and wakes it and what it touches. A body that becomes static
        stops. A body with a mesh, a height field or a compound cannot become dynamic.

        type: Default "dynamic".
        """
        return self._command("set_type", _given(locals()))

    def enable_body(self, body: int | None = None) -> T:
        """Puts a disabled body back into the simulation, awake and at rest."""
        return self._command("enable_body", _given(locals()))

    def disable_body(self, body: int | None = None) -> T:
        """Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and
        joints. Nothing touches, senses or hits it, its joints have no effect, and it ignores
        velocities, forces and impulses.
        """
        return self._command("disable_body", _given(locals()))

    def wake_body(self, body: int | None = None) -> T:
        """Wakes a body and everything that rests on it, and restarts its sleep timer."""
        return self._command("wake_body", _given(locals()))

    def sleep_body(self, body: int | None = None) -> T:
        """Stops a dynamic body and puts it to sleep, together with every body that contacts and
        joints link it to. The command does nothing if sleep is off for the world or for one of
        those bodies, or if a character or an awake kinematic body is linked to them.
        """
        return self._command("sleep_body", _given(locals()))

    def set_target(
        self, body: int | None = None, *, position: m.Numbers | None = None,
        rotation: m.Numbers | None = None, ticks: int | None = None,
    ) -> T:
        """Gives a kinematic body the constant velocity that takes it to a pose, and stops it there.
        Other bodies ignore the command. A position or rotation that is left out defaults to the
        body's present one. The speed limits still apply.

        ticks: The number of ticks that the move takes. Default 1.
        """
        return self._command("set_target", _given(locals()))

    def add_shape(self, body: int | None = None, *, shape: m.ShapeDef | None = None) -> T:
        """Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more
        than the body's highest.
        """
        return self._command("add_shape", _given(locals()))

    def set_shape(self, body: int | None = None, *, shape: m.ShapeDef | None = None) -> T:
        """Replaces the whole of the body's shape that has the same id as `shape`. That id defaults
        to 1. The body's mass is updated, and what the shape touched wakes.
        """
        return self._command("set_shape", _given(locals()))

    def remove_shape(self, body: int | None = None, *, shape: int | None = None) -> T:
        """Removes a shape from a body. The body's mass is updated, and what the shape touched
        wakes.
        """
        return self._command("remove_shape", _given(locals()))

    def set_material(
        self, body: int | None = None, *, shape: int | None = None,
        material: m.Material | None = None,
    ) -> T:
        """Replaces a shape's own material, and wakes what it touches. Its contacts persist.

        shape: The id of the shape. If it is left out, every shape of the body changes.
        """
        return self._command("set_material", _given(locals()))

    def explode(
        self, position: m.Numbers | None = None, *, radius: float | None = None,
        falloff: float | None = None, impulse_per_area: float | None = None,
        mask: int | None = None,
    ) -> T:
        """Pushes each dynamic shape in range away from a point. The impulse acts at the shape's
        nearest point, and is proportional to the area that the shape presents to the blast. Nothing
        gives cover.

        radius: The distance in metres within which the blast has its full strength.
        falloff: The distance in metres beyond the radius over which the blast fades to nothing.
        impulse_per_area: The strength of the blast, in N s per m^2. A negative value pulls.
        mask: Only shapes whose category shares a bit with this mask are pushed. Default
            18446744073709551615.
        """
        return self._command("explode", _given(locals()))

    def set_joint(
        self, joint: int | None = None, *, frame_a: m.Frame | None = None,
        frame_b: m.Frame | None = None, collide_connected: bool | None = None,
        spherical: m.Spherical | None = None, revolute: m.Revolute | None = None,
        weld: m.Weld | None = None, distance: m.Distance | None = None,
        prismatic: m.Prismatic | None = None, wheel: m.Wheel | None = None,
        motor: m.MotorJoint | None = None, parallel: m.Parallel | None = None,
        filter: m.FilterJoint | None = None, six_axis: m.SixAxis | None = None,
        replace: bool | None = None, force_threshold: float | None = None,
        torque_threshold: float | None = None, breakable: bool | None = None,
    ) -> T:
        """Changes the fields of a joint that it gives, at any depth, and leaves the rest as they
        are. It wakes the bodies as `create_joint` does.

        replace: Whether `kind` is read as for a new joint, which removes the limits, springs,
            motors and friction that it leaves out. It is refused without a `kind`. Default False.
        """
        return self._command("set_joint", _given(locals()))

    def create_ragdoll(
        self, name: str | None = None, *, position: m.Numbers | None = None,
        facing: m.Numbers | None = None, height: float | None = None,
        physique: m.Physique | None = None, ankles: bool | None = None,
        first_body: int | None = None, first_joint: int | None = None,
        linear_velocity: m.Numbers | None = None, joint_friction: float | None = None,
        category: int | None = None, mask: int | None = None, pose_history_ticks: int | None = None,
    ) -> T:
        """The definition of a ragdoll, which stands upright and has twelve capsule bones, or
        fourteen with ankles. The whole ragdoll is refused if one of the ids that it needs is taken.

        name: The prefix of the names. Each bone and joint is named `NAME.PART`, or just `PART`
            without a prefix. The filter joints have no names.
        position: The point on the ground between the feet.
        facing: The direction to face, whose y is ignored. The default is [0, 0, 1].
        height: The height in metres, from 0.05 to 100. Default 1.8.
        physique: Default "average".
        ankles: Whether the feet are bones of their own, rather than fixed to the calves. It
            defaults to whether the physique has feet, and true is refused if it has none.
        first_body: The first of the 14 consecutive body ids that the bones take theirs from.
        first_joint: The first of the 19 consecutive joint ids that the joints take theirs from. It
            defaults to `first_body`.
        linear_velocity: The initial velocity of every bone.
        joint_friction: The factor, up to 1,000, that multiplies the friction in the joints. That
            friction already suits the ragdoll's size. Default 1.
        category: The collision category bits of every shape, as in ShapeDef. Default 1.
        mask: The categories that every shape collides with, as in ShapeDef. Default
            18446744073709551615.
        pose_history_ticks: The number of past ticks for which each bone's pose is kept, as in
            BodyDef.
        """
        return self._command("create_ragdoll", _given(locals()))

    def create_character(
        self, id: int | None = None, *, name: str | None = None, position: m.Numbers | None = None,
        radius: float | None = None, height: float | None = None, mass: float | None = None,
        max_slope: float | None = None, step_height: float | None = None,
        push_force: float | None = None, gravity_factor: float | None = None,
        category: int | None = None, mask: int | None = None, pose_history_ticks: int | None = None,
    ) -> T:
        """The definition of a character, which is a body with one upright capsule that the
        character controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with
        `set_pose`, which may turn it about y only.

        id: The character's id, which is a body id.
        position: The position of the feet, which are the capsule's lowest point.
        radius: The capsule's radius in metres, from 0.01 to 100. Default 0.3.
        height: The distance from the feet to the top in metres, from twice the radius to 1,000.
            Default 1.8.
        mass: The mass in kilograms, from 0.001 to 1e9. The character weighs on dynamic ground, and
            only a body that is at least as heavy can shove it. Default 70.
        max_slope: The steepest slope that the character stands on, in radians from 0 to 1.5.
            Default 0.8.
        step_height: The highest step that the character walks up or down, in metres from 0 to its
            height. Default 0.35.
        push_force: The greatest force that the character pushes with while it walks, in newtons
            from 0 to 1e9. Default 500.
        gravity_factor: Default 1.
        category: The capsule's collision category bits, as in ShapeDef. Default 1.
        mask: The categories that the capsule collides with, as in ShapeDef. Default
            18446744073709551615.
        pose_history_ticks: The number of past ticks for which the character's pose and height are
            kept, as in BodyDef.
        """
        return self._command("create_character", _given(locals()))

    def move_character(
        self, body: int | None = None, *, velocity: m.Numbers | None = None,
        jump: float | None = None, height: float | None = None,
    ) -> T:
        """Sets a character's walking velocity, makes it jump, or both. The command is refused
        unless the body is a character.

        velocity: The velocity to walk at over the ground, in m/s, which holds until it is changed.
            Its y is ignored. If it is left out, the walking velocity stays as it is.
        jump: The upward speed of a jump in m/s, from 0 to 1,000. The next step adds it if the
            character is on the ground, and otherwise drops it. 0 leaves a pending jump as it is.
        height: The height to take in metres, from twice the radius to 1,000. The feet stay where
            they are. A character crouches in the next step, and rises as soon as there is room. It
            needs revision 2.
        """
        return self._command("move_character", _given(locals()))

    def add_player(self, player: int | None = None) -> T:
        """Adds a player, whose inputs start empty."""
        return self._command("add_player", _given(locals()))

    def remove_player(self, player: int | None = None) -> T:
        """Marks a player as leaving, so that the rules see it one last time. The next step removes
        it.
        """
        return self._command("remove_player", _given(locals()))

    def set_input(
        self, player: int | None = None, *, held: m.Bytes | None = None,
        once: m.Bytes | None = None,
    ) -> T:
        """Replaces both parts of a player's input.

        held: The part that stays until it is replaced, such as a stick or a held key.
        once: The part that lasts for this tick only, such as a shot or a purchase.
        """
        return self._command("set_input", _given(locals()))

    def write_memory(
        self, size: int | None = None, *, offset: int | None = None, bytes: m.Bytes | None = None,
    ) -> T:
        """Changes the rules' memory, which starts empty.

        size: The size to give the memory before writing, if it should change. New bytes are 0.
        offset: The position in the memory at which the bytes are written.
        bytes: The bytes to write, which must fit in the memory.
        """
        return self._command("write_memory", _given(locals()))

    def raise_event(self, code: int | None = None, *, subject: int | None = None) -> T:
        """Makes the next step report an event of the kind `game`, such as a goal.

        code: The game's own number for what happened, up to 2^53 - 1.
        subject: The game's own number for what it happened to, up to 2^53 - 1.
        """
        return self._command("raise_event", _given(locals()))

    def create_figure(
        self, id: int | None = None, *, name: str | None = None, position: m.Numbers | None = None,
        facing: m.Numbers | None = None, height: float | None = None,
        physique: m.Physique | None = None, legs: float | None = None, arms: float | None = None,
        ankles: bool | None = None, first_body: int | None = None, first_joint: int | None = None,
        knockdown_speed: float | None = None, gets_up: bool | None = None,
        skin: m.SkinDef | None = None, category: int | None = None, mask: int | None = None,
        pose_history_ticks: int | None = None,
    ) -> T:
        """The definition of a figure, which is a powered ragdoll. Destroying one of its bones
        leaves the rest as plain bodies.

        id: The figure's id. Figures have their own ids, apart from those of bodies and joints.
        name: The figure's name. It also prefixes the name of each bone and joint, followed by a
            dot.
        position: The point on the ground between the feet.
        facing: The direction to face, whose y is ignored. The default is [0, 0, 1].
        height: The height in metres, from 0.5 to 4. Default 1.8.
        physique: The figure's build, which is average or stocky. Default "average".
        legs: The length of the legs relative to the trunk, as a factor of the usual one, from 0.85
            to 1.15. Default 1.
        arms: The length of the arms relative to the trunk, as a factor of the usual one, from 0.85
            to 1.15. Default 1.
        ankles: Whether the feet are bones of their own. If not, they are fixed to the calves.
            Default True.
        first_body: The first of the 14 consecutive body ids that the bones take theirs from. It
            defaults to `id`.
        first_joint: The first of the 31 consecutive joint ids that the joints take theirs from. It
            defaults to `first_body`.
        knockdown_speed: The change in the whole body's velocity, in m/s, at which a hit knocks the
            figure limp. Default 1.2.
        gets_up: Whether the figure gets up by itself after a fall. Default True.
        skin: The mesh to draw. If it is left out, the figure has the built-in skin of boxes.
        category: The collision category bits of every shape, as in ShapeDef. Default 1.
        mask: The categories that every shape collides with, as in ShapeDef. Default
            18446744073709551615.
        pose_history_ticks: The number of past ticks for which each bone's pose is kept, as in
            BodyDef.
        """
        return self._command("create_figure", _given(locals()))

    def destroy_figure(self, figure: int | None = None) -> T:
        """Destroys a figure and its bones."""
        return self._command("destroy_figure", _given(locals()))

    def walk_to(
        self, figure: int | None = None, *, target: m.Numbers | None = None,
        facing: m.Numbers | None = None, speed: float | None = None,
    ) -> T:
        """Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but
        plans no route.

        target: The point to walk to. Its y is ignored.
        facing: The direction to face on arrival. If it is left out, the figure keeps the direction
            of its last step.
        speed: The walking speed in m/s, from 0.1 to 2. It defaults to an easy pace for the figure's
            legs, which is 0.9 at a height of 1.8 m.
        """
        return self._command("walk_to", _given(locals()))

    def sit(
        self, figure: int | None = None, *, seat: m.Numbers | None = None,
        facing: m.Numbers | None = None,
    ) -> T:
        """Makes a figure walk to the spot in front of a seat, and sit down.

        seat: A point on the top of the seat.
        facing: The direction to face when seated. It defaults to the direction from the seat toward
            the figure.
        """
        return self._command("sit", _given(locals()))

    def stand_up(self, figure: int | None = None) -> T:
        """Makes a seated figure stand up. It also cancels a `sit` that is under way."""
        return self._command("stand_up", _given(locals()))

    def lie_down(self, figure: int | None = None, *, head: m.Numbers | None = None) -> T:
        """Makes a figure lie down on its back, where it stands.

        head: The direction in which the head will lie. By default it lies behind the figure.
        """
        return self._command("lie_down", _given(locals()))

    def get_up(self, figure: int | None = None) -> T:
        """Makes a lying or limp figure get up. If the figure was walking when it lay down or fell,
        it resumes that walk.
        """
        return self._command("get_up", _given(locals()))

    def set_figure_mode(self, figure: int | None = None, *, mode: m.FigureMode | None = None) -> T:
        """Ends whatever a figure was doing, and makes it limp or standing.

        mode: The new mode, which is limp or standing. A figure that is made limp stays so until it
            is told to get up. Default "limp".
        """
        return self._command("set_figure_mode", _given(locals()))

    def pose_figure(
        self, figure: int | None = None, *, bones: Sequence[m.BonePose] | None = None,
    ) -> T:
        """Makes a figure's bones follow a pose that the game gives, until the next pose or a change
        of mode.

        bones: The pose of each bone that the figure has. All must be within 10 m of the first.
        """
        return self._command("pose_figure", _given(locals()))

    def create_vehicle(
        self, id: int | None = None, *, name: str | None = None, body: int | None = None,
        wheels: Sequence[m.WheelDef] | None = None, tuning: m.VehicleTuning | None = None,
        mask: int | None = None,
    ) -> T:
        """The definition of a vehicle, which puts wheels under a dynamic body. The body's front is
        +z and its top is +y. The vehicle is destroyed with its body.

        id: The vehicle's id. Vehicles have ids of their own.
        body: The chassis, which must be dynamic, and neither a character nor part of another
            vehicle.
        wheels: The wheels, of which there are from 1 to 32.
        mask: The categories that the wheels ride on, among the shapes that the body's first solid
            shape collides with. Default 18446744073709551615.
        """
        return self._command("create_vehicle", _given(locals()))

    def destroy_vehicle(self, vehicle: int | None = None) -> T:
        """Destroys a vehicle, and leaves its body."""
        return self._command("destroy_vehicle", _given(locals()))

    def drive_vehicle(
        self, vehicle: int | None = None, *, throttle: float | None = None,
        brake: float | None = None, steer: float | None = None, handbrake: float | None = None,
    ) -> T:
        """Sets a vehicle's controls. Each is 0 at first, and holds until it is changed.

        throttle: The throttle, from -1 to 1. A negative one drives backward.
        brake: The brake, from 0 to 1.
        steer: The steering, from -1 to 1. A positive value turns to the driver's right, which is
            the body's -x.
        handbrake: The handbrake, from 0 to 1.
        """
        return self._command("drive_vehicle", _given(locals()))

    def set_vehicle(
        self, vehicle: int | None = None, *, tuning: m.VehicleTuning | None = None,
    ) -> T:
        """Changes a vehicle's tuning, and wakes it."""
        return self._command("set_vehicle", _given(locals()))

    def declare_rules(
        self, name: str | None = None, *, version: str | None = None,
        max_input_bytes: int | None = None, fields: Sequence[m.MemoryFieldDef] | None = None,
    ) -> T:
        """Replaces the declaration of the world's rules, and empties any part of an input that is
        too large for them. Running rules that carry a declaration gives this command. It needs
        revision 2.

        name: The name of the game, which must not be empty.
        max_input_bytes: The most bytes that the rules accept in each part of an input, or 0 for the
            engine's limit.
        fields: The fields of the rules' memory, which must not overlap.
        """
        return self._command("declare_rules", _given(locals()))

    def start_game(self, parameters: m.BytesOrText | None = None, *, seed: int | None = None) -> T:
        """Starts a game at this tick, and drops the result of an earlier one. A field that is left
        out or empty stays as it is, and so does the rules' memory. It needs revision 2.

        parameters: Up to 16 KiB that the rules can read, such as a mode or a score limit.
        seed: The seed of the rules' random numbers.
        """
        return self._command("start_game", _given(locals()))

    def finish_game(self, result: m.BytesOrText | None = None) -> T:
        """Finishes the game, so that the rules do not run again. A match is over once this tick is
        confirmed. If the game is finished already, its result stands. It needs revision 2.

        result: Up to 16 KiB that say how the game went.
        """
        return self._command("finish_game", _given(locals()))


class QueryMethods(Generic[T]):
    def _query(self, name: str, fields: dict[str, Any]) -> T:
        raise NotImplementedError

    def cast_ray(
        self, origin: m.Numbers | None = None, *, translation: m.Numbers | None = None,
        filter: m.QueryFilter | None = None, max_hits: int | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Finds where a line segment first meets each shape. It skips a solid shape that contains
        the origin.

        translation: The vector from the origin to the segment's end.
        max_hits: The most hits to return, from 1 to 4,096. The nearest are kept. Default 1.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("cast_ray", _given(locals()))

    def cast_shape(
        self, shape: m.QueryShape | None = None, *, translation: m.Numbers | None = None,
        filter: m.QueryFilter | None = None, max_hits: int | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Finds where a shape that moves in a straight line first meets each other shape. A shape
        that it overlaps at the start is hit at a fraction of 0.

        translation: The shape's whole movement, in metres.
        max_hits: The most hits to return, from 1 to 4,096. The nearest are kept. Default 1.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("cast_shape", _given(locals()))

    def overlap(
        self, shape: m.QueryShape | None = None, *, filter: m.QueryFilter | None = None,
        max_hits: int | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds the shapes that a given shape overlaps.

        max_hits: The most hits to return, from 1 to 4,096. Those with the lowest ids are kept.
            Default 4096.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("overlap", _given(locals()))

    def closest_point(
        self, point: m.Numbers | None = None, *, max_distance: float | None = None,
        filter: m.QueryFilter | None = None, max_hits: int | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Finds the point of each shape that is nearest to a given point. A solid shape that
        contains the point is at a distance of 0.

        max_distance: The greatest distance to search, in metres from 0 to 4e9. Anything farther is
            left out. Default 4000000000.
        max_hits: The most hits to return, from 1 to 4,096. The nearest are kept. Default 1.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("closest_point", _given(locals()))

    def read_character(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads a character's state. If there is no such character, the result says `not_found`.

        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_character", _given(locals()))

    def read_body(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads a body's mass and options. If there is no such body, the result says `not_found`.

        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_body", _given(locals()))

    def read_contacts(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads the contacts that a body had in the last step, with their impulses. If there is no
        such body, the result says `not_found`.

        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_contacts", _given(locals()))

    def read_overlaps(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads the shapes that are inside a body's sensors, and the sensors that the body is
        inside, as of the last step. If there is no such body, the result says `not_found`.

        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_overlaps", _given(locals()))

    def read_joint(self, joint: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads a joint's state. If there is no such joint, the result says `not_found`.

        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_joint", _given(locals()))

    def read_figure(
        self, figure: int | None = None, *, mesh: bool | None = None, skin: bool | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Reads a figure's state. If there is no such figure, the result says `not_found`.

        mesh: Whether the result includes the mesh as it is drawn now. Default False.
        skin: Whether the result includes the mesh at rest with its weights, for the caller to skin.
            Default False.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_figure", _given(locals()))

    def seat_spot(
        self, figure: int | None = None, *, seat: m.Numbers | None = None,
        facing: m.Numbers | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds the spot where `sit` would make a figure stand before it sits down. If there is no
        such figure, the result says `not_found`.

        seat: A point on the top of the seat.
        facing: The direction to face when seated. It defaults to the direction from the seat toward
            the figure.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("seat_spot", _given(locals()))

    def bedroll_spot(
        self, figure: int | None = None, *, bedroll: m.Numbers | None = None,
        head: m.Numbers | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds the spot where a figure must stand so that `lie_down` ends with its middle on a
        given point. If there is no such figure, the result says `not_found`.

        bedroll: The middle of the top of the bedroll, which is the surface to lie on.
        head: The direction in which the head will lie.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("bedroll_spot", _given(locals()))

    def farthest_flesh(
        self, figure: int | None = None, *, bone: int | None = None,
        direction: m.Numbers | None = None, point: m.Numbers | None = None,
        radius: float | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the
        vertices that follow one bone more than any other. The result has no hit, or one with the
        bone's body and the point. If there is no such figure, it says `not_found`.

        direction: The direction to search along. It may point up or down too.
        point: The centre of the region to search. If it is given, only vertices within `radius`
            metres of it count.
        radius: Default 1.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("farthest_flesh", _given(locals()))

    def read_vehicle(self, vehicle: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads a vehicle's state. If there is no such vehicle, the result says `not_found`.

        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_vehicle", _given(locals()))

    def read_past_pose(
        self, body: int | None = None, *, tick: int | None = None, at_tick: int | None = None,
    ) -> T:
        """Reads where a search with this `tick` in its filter meets a body. If there is no such
        body, or it was created in that tick or later, the result says `not_found`.

        tick: The tick to read. It is clamped to the body's `pose_history_ticks` before the present,
            and to the present.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_past_pose", _given(locals()))

    def read_game(self, with_fields: bool | None = None, *, at_tick: int | None = None) -> T:
        """Reads the rules' declaration, and the game's parameters, seed and result.

        with_fields: Whether the result lists the fields of the rules' memory. Default False.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_game", _given(locals()))

    def read_memory(
        self, offset: int | None = None, *, max_bytes: int | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Reads the rules' memory, or the part of a range that lies within it. The rules themselves
        see it as it was when they were called.

        offset: The position of the first byte to read.
        max_bytes: The most bytes to read. It defaults to all of them.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._query("read_memory", _given(locals()))


class RequestMethods:
    def _request(
        self, name: str, fields: dict[str, Any], answer: type[T],
    ) -> Pending[T]:
        raise NotImplementedError

    def destroy_world(self) -> m.WorldInfo:
        """Destroys a world, finishes its recording, and returns its last WorldInfo."""
        return self._request("destroy_world", _given(locals()), m.WorldInfo).result()

    def step(
        self, ticks: int | None = None, *, commands: Sequence[m.Command] | None = None,
        queries: Sequence[m.Query] | None = None, with_bodies: bool | None = None,
        with_events: bool | None = None, with_tick_hashes: bool | None = None,
        with_digest: bool | None = None, expected_tick: int | None = None,
        progress_ms: int | None = None, at_tick: int | None = None,
    ) -> m.StepResult:
        """Applies the commands, advances the world, and then runs the queries. A spectator may send
        a Step that has no commands and no ticks.

        ticks: The number of ticks to advance. It may be 0, and must be 0 while the world runs in
            real time. Default 1.
        commands: The commands, which form one batch and apply all or none.
        with_bodies: Whether the result lists changed and destroyed bodies. Default True.
        with_events: Whether the result lists the events. Default True.
        with_tick_hashes: Whether the result lists the hash after each tick. Default False.
        with_digest: Whether the result includes the digest. The digest reads the whole state, so it
            costs more than a tick of a world at rest. Default False.
        expected_tick: The tick that the request expects to start from, which makes it safe to
            repeat. A world that is past this tick applies no commands, and advances only as far as
            `expected_tick` + `ticks`. A world that is before it refuses the request.
        progress_ms: The interval at which the server sends a Progress while the request runs. With
            0 it sends none.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._request("step", _given(locals()), m.StepResult).result()

    def read_state(
        self, bodies: m.Numbers | None = None, *, with_digest: bool | None = None,
        at_tick: int | None = None,
    ) -> m.WorldState:
        """Reads a world's settings, and the states and names of its bodies.

        bodies: The ids of the bodies to read, in the order wanted. With no ids, all bodies are read
            in ascending id order.
        with_digest: Whether the result includes the digest. Default False.
        at_tick: The tick of the world's history to read, instead of the present.
        """
        return self._request("read_state", _given(locals()), m.WorldState).result()

    def save_snapshot(
        self, name: str | None = None, *, replace: bool | None = None, at_tick: int | None = None,
    ) -> m.SavedSnapshot:
        """Takes a snapshot of a world, and returns it or stores it on the server.

        name: The name under which to store the snapshot in the data folder, instead of returning
            it. Only the owner of every world may give one.
        replace: Whether a stored snapshot of that name may be replaced. Default False.
        at_tick: The tick of the world's history to save, instead of the present.
        """
        return self._request("save_snapshot", _given(locals()), m.SavedSnapshot).result()

    def start_recording(self, name: str | None = None) -> m.WorldInfo:
        """Starts to record a world from its present state. No recording is ever overwritten."""
        return self._request("start_recording", _given(locals()), m.WorldInfo).result()

    def stop_recording(self) -> m.WorldInfo:
        """Finishes a world's recording."""
        return self._request("stop_recording", _given(locals()), m.WorldInfo).result()

    def set_clock(
        self, mode: m.ClockMode | None = None, *, speed: float | None = None,
    ) -> m.WorldInfo:
        """Sets the mode of a world's clock, its speed, or both. A field that is left out stays as
        it is.

        speed: The number of simulated seconds in a real second. A new world's speed is 1.
        """
        return self._request("set_clock", _given(locals()), m.WorldInfo).result()

    def cancel(self, request: int | None = None) -> m.Done:
        """Cancels a request. It takes effect as it arrives, ahead of the requests that wait before
        it, but is answered in its turn. A step that has begun stops at the tick that it has
        reached.

        request: The id of an earlier request on this connection. 0 means the step that the named
            world is running, whoever asked for it. Only an owner may give 0.
        """
        return self._request("cancel", _given(locals()), m.Done).result()

    def unsubscribe(self) -> m.Done:
        """Ends the connection's subscription to a world. No Update follows the answer."""
        return self._request("unsubscribe", _given(locals()), m.Done).result()

    def invite(
        self, role: m.Role | None = None, *, player: int | None = None,
        lifetime_s: int | None = None,
    ) -> m.Pass:
        """Returns the pass for a role in this world. Its token is the same each time until the pass
        ends. A pass that is returned to an owner's pass ends when that one does.

        role: Default "spectator".
        player: The player's id. For another role, it is any number that tells that role's passes
            apart.
        lifetime_s: The number of seconds from now after which the pass expires. If it is left out,
            a new pass lasts as long as the world does, and an existing one keeps its expiry.
        """
        return self._request("invite", _given(locals()), m.Pass).result()

    def revoke(self, role: m.Role | None = None, *, player: int | None = None) -> m.Done:
        """Ends a Pass and the passes that were returned to it. It closes their connections, and
        withdraws the inputs and the scheduled batches that they sent for ticks still to come.

        role: Default "spectator".
        """
        return self._request("revoke", _given(locals()), m.Done).result()

    def set_history(
        self, ticks: int | None = None, *, confirm_on_request: bool | None = None,
    ) -> m.WorldInfo:
        """Makes a world keep its recent ticks, for Rewind and `at_tick`.

        ticks: The number of ticks before the present one to keep. A new world keeps none.
        confirm_on_request: Whether ticks can be rewound until a Confirm makes them final. If not,
            each tick is confirmed as it is made. Default False.
        """
        return self._request("set_history", _given(locals()), m.WorldInfo).result()

    def rewind(self, tick: int | None = None) -> m.WorldInfo:
        """Returns a world to a tick of its history. The tick must not be below the confirmed one.
        """
        return self._request("rewind", _given(locals()), m.WorldInfo).result()

    def confirm(self, tick: int | None = None) -> m.WorldInfo:
        """Makes the ticks up to this one final, which records and publishes them."""
        return self._request("confirm", _given(locals()), m.WorldInfo).result()

    def save_state(self, name: str | None = None) -> m.WorldInfo:
        """Keeps a world's present state in the server's memory under a name."""
        return self._request("save_state", _given(locals()), m.WorldInfo).result()

    def load_state(self, name: str | None = None) -> m.WorldInfo:
        """Returns a world to a saved state, with the same effects as LoadSnapshot."""
        return self._request("load_state", _given(locals()), m.WorldInfo).result()

    def drop_state(self, name: str | None = None) -> m.WorldInfo:
        """Discards a saved state."""
        return self._request("drop_state", _given(locals()), m.WorldInfo).result()

    def start_match(
        self, settings: m.MatchSettings | None = None, *, with_rules: bool | None = None,
        parameters: m.BytesOrText | None = None, seed: int | None = None, rules: str | None = None,
        rules_version: str | None = None,
    ) -> m.WorldInfo:
        """Starts a match, which steps the world by a timeline of players' inputs, and predicts,
        rolls back and confirms ticks. The clock or Step still advances it.

        settings: The match's settings. `max_lead_ticks` and `max_scheduled_batches` are lowered to
            the server's limits.
        with_rules: Whether the operator's rules run in each tick. By default they do, if the server
            has any.
        parameters: Up to 16 KiB that the rules can read. They default to the world's, and need
            revision 2.
        seed: The seed of the rules' random numbers, which needs revision 2. It defaults to the
            world's. For declared rules, the server picks one if that is 0 or belongs to a finished
            game.
        rules: The name of the rules, which defaults to that of the server's first library.
        rules_version: Their version, which defaults to the newest that the server has.
        """
        return self._request("start_match", _given(locals()), m.WorldInfo).result()

    def end_match(self) -> m.WorldInfo:
        """Ends a world's match. It substitutes the missing inputs and confirms the present. The
        world of a match that CreateMatch made is then freed.
        """
        return self._request("end_match", _given(locals()), m.WorldInfo).result()

    def exchange(self, messages: Sequence[m.MatchMessage] | None = None) -> m.Done:
        """Carries a peer's inputs, acknowledgements and state checks to the match."""
        return self._request("exchange", _given(locals()), m.Done).result()

    def report_state(self, tick: int | None = None, *, snapshot: m.Bytes | None = None) -> m.Done:
        """Carries the confirmed state that the match has asked a peer for after a desync."""
        return self._request("report_state", _given(locals()), m.Done).result()

    def enter_match(self, player: int | None = None, *, tick: int | None = None) -> m.Done:
        """Adds a player to the match, without making the connection a peer.

        player: The player's id. It defaults to the player of the pass, and only an owner may name
            another.
        tick: The tick at which the player enters. It defaults to the present one.
        """
        return self._request("enter_match", _given(locals()), m.Done).result()

    def leave_match(self, player: int | None = None, *, tick: int | None = None) -> m.Done:
        """Takes a player out of the match, and ends this connection's peer if it is that player's.
        A player who only disconnects stays in the match.

        player: The player's id. It defaults to the player of the pass, and only an owner may name
            another.
        tick: The tick at which the player leaves. It defaults to the present one.
        """
        return self._request("leave_match", _given(locals()), m.Done).result()

    def send_input(
        self, player: int | None = None, *, tick: int | None = None, held: m.Bytes | None = None,
        once: m.Bytes | None = None,
    ) -> m.InputReceipt:
        """Sends a player's input for one tick, from a client that is not a peer.

        player: The player's id. It defaults to the player of the pass, and only an owner may name
            another.
        tick: The tick that the input is for. It defaults to the first that lacks this player's
            input.
        held: The part of the input that is predicted to continue.
        once: The part of the input that is never repeated.
        """
        return self._request("send_input", _given(locals()), m.InputReceipt).result()

    def schedule(
        self, tick: int | None = None, *, sender: int | None = None, sequence: int | None = None,
        commands: Sequence[m.Command] | None = None,
    ) -> m.Done:
        """Schedules a batch for any tick of a match that is not yet confirmed. A tick's batches
        apply in order of sender and then sequence. A batch that repeats the same tick, sender and
        sequence is ignored.

        sender: Default 1.
        """
        return self._request("schedule", _given(locals()), m.Done).result()

    def release_world(
        self, tick: int | None = None, *, rules: str | None = None,
        rules_version: str | None = None,
    ) -> m.WorldInfo:
        """Lets a held world go on. Only the owner of every world may send this request.

        tick: The tick that a world which has lost confirmed ticks goes on from, with the last state
            that could be rebuilt. It defaults to the first tick after the lost ones, and must be
            given if the server cannot tell which that is.
        rules: The name of other rules for the world's match to go on with, if the server lacks its
            own.
        rules_version: Their version, which defaults to the newest that the server has.
        """
        return self._request("release_world", _given(locals()), m.WorldInfo).result()

    def move_to_revision(
        self, revision: int | None = None, *, recording: str | None = None,
    ) -> m.WorldInfo:
        """Moves a world to a later simulation revision, and keeps its state and its script. A
        running recording is finished, and a new one that is linked to it starts. The history starts
        again. The request does nothing if the world has that revision, and is refused for an
        earlier one, during a match, and while any tick is not confirmed.

        recording: The name of the recording that starts, which defaults as that of LoadSnapshot
            does.
        """
        return self._request("move_to_revision", _given(locals()), m.WorldInfo).result()

    def read_rules_memory(self, with_bytes: bool | None = None) -> m.RulesMemory:
        """Reads the rules' memory at the confirmed tick, by the names that the rules have declared.

        with_bytes: Whether the result includes the memory's bytes too. Default False.
        """
        return self._request("read_rules_memory", _given(locals()), m.RulesMemory).result()

    def add_marker(
        self, name: str | None = None, *, text: str | None = None, tick: int | None = None,
    ) -> m.Done:
        """Adds a marker to a world's running recording.

        tick: The tick that the marker is about. It defaults to the present one.
        """
        return self._request("add_marker", _given(locals()), m.Done).result()

    def set_metadata(self, metadata: Sequence[m.MetadataEntry] | None = None) -> m.Done:
        """Sets items of a world's metadata, which its recording and its match's result carry. An
        item with an empty value is removed.
        """
        return self._request("set_metadata", _given(locals()), m.Done).result()

    def move_match(
        self, to: str | None = None, *, client_address: str | None = None,
    ) -> m.MatchMoved:
        """Hands a world's running match to another server, with its passes and its recordings, and
        answers once that server runs it. Clients follow by themselves. Only the owner of every
        world may send this request.

        to: The address of the other server, which must have this one's token and the match's rules.
        client_address: The address at which clients reach the other server. It defaults to that
            server's `--advertise`, or else to `to`.
        """
        return self._request("move_match", _given(locals()), m.MatchMoved).result()


class PipelineMethods:
    def _request(
        self, name: str, fields: dict[str, Any], answer: type[T],
    ) -> Pending[T]:
        raise NotImplementedError

    def destroy_world(self) -> Pending[m.WorldInfo]:
        """Destroys a world, finishes its recording, and returns its last WorldInfo."""
        return self._request("destroy_world", _given(locals()), m.WorldInfo)

    def step(
        self, ticks: int | None = None, *, commands: Sequence[m.Command] | None = None,
        queries: Sequence[m.Query] | None = None, with_bodies: bool | None = None,
        with_events: bool | None = None, with_tick_hashes: bool | None = None,
        with_digest: bool | None = None, expected_tick: int | None = None,
        progress_ms: int | None = None, at_tick: int | None = None,
    ) -> Pending[m.StepResult]:
        """Applies the commands, advances the world, and then runs the queries. A spectator may send
        a Step that has no commands and no ticks.

        ticks: The number of ticks to advance. It may be 0, and must be 0 while the world runs in
            real time. Default 1.
        commands: The commands, which form one batch and apply all or none.
        with_bodies: Whether the result lists changed and destroyed bodies. Default True.
        with_events: Whether the result lists the events. Default True.
        with_tick_hashes: Whether the result lists the hash after each tick. Default False.
        with_digest: Whether the result includes the digest. The digest reads the whole state, so it
            costs more than a tick of a world at rest. Default False.
        expected_tick: The tick that the request expects to start from, which makes it safe to
            repeat. A world that is past this tick applies no commands, and advances only as far as
            `expected_tick` + `ticks`. A world that is before it refuses the request.
        progress_ms: The interval at which the server sends a Progress while the request runs. With
            0 it sends none.
        at_tick: The tick of the world's history to run the queries on, instead of the present.
        """
        return self._request("step", _given(locals()), m.StepResult)

    def read_state(
        self, bodies: m.Numbers | None = None, *, with_digest: bool | None = None,
        at_tick: int | None = None,
    ) -> Pending[m.WorldState]:
        """Reads a world's settings, and the states and names of its bodies.

        bodies: The ids of the bodies to read, in the order wanted. With no ids, all bodies are read
            in ascending id order.
        with_digest: Whether the result includes the digest. Default False.
        at_tick: The tick of the world's history to read, instead of the present.
        """
        return self._request("read_state", _given(locals()), m.WorldState)

    def save_snapshot(
        self, name: str | None = None, *, replace: bool | None = None, at_tick: int | None = None,
    ) -> Pending[m.SavedSnapshot]:
        """Takes a snapshot of a world, and returns it or stores it on the server.

        name: The name under which to store the snapshot in the data folder, instead of returning
            it. Only the owner of every world may give one.
        replace: Whether a stored snapshot of that name may be replaced. Default False.
        at_tick: The tick of the world's history to save, instead of the present.
        """
        return self._request("save_snapshot", _given(locals()), m.SavedSnapshot)

    def load_snapshot(
        self, snapshot_bytes: m.SnapshotBytes | None = None, *,
        stored_snapshot: m.StoredSnapshot | None = None, recording: str | None = None,
    ) -> Pending[m.WorldInfo]:
        """Replaces a world's state with a snapshot, and ends its scene's script. The world takes
        the snapshot's simulation revision. A running recording is finished, and a new one that is
        linked to it starts.

        recording: The name of the recording that starts. After a running recording NAME, it
            defaults to the first free name of NAME.2, NAME.3 and so on.
        """
        return self._request("load_snapshot", _given(locals()), m.WorldInfo)

    def start_recording(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Starts to record a world from its present state. No recording is ever overwritten."""
        return self._request("start_recording", _given(locals()), m.WorldInfo)

    def stop_recording(self) -> Pending[m.WorldInfo]:
        """Finishes a world's recording."""
        return self._request("stop_recording", _given(locals()), m.WorldInfo)

    def fork_world(
        self, name: str | None = None, *, recording: str | None = None, at_tick: int | None = None,
    ) -> Pending[m.WorldInfo]:
        """Creates a new world with this one's state and script, and returns the new world's
        WorldInfo. The new world is stepped by request. Only the owner of every world may send this
        request.

        name: The name of the new world.
        recording: The name of a recording of the new world, if it should have one.
        at_tick: The tick of the world's history to fork from, instead of the present.
        """
        return self._request("fork_world", _given(locals()), m.WorldInfo)

    def set_clock(
        self, mode: m.ClockMode | None = None, *, speed: float | None = None,
    ) -> Pending[m.WorldInfo]:
        """Sets the mode of a world's clock, its speed, or both. A field that is left out stays as
        it is.

        speed: The number of simulated seconds in a real second. A new world's speed is 1.
        """
        return self._request("set_clock", _given(locals()), m.WorldInfo)

    def cancel(self, request: int | None = None) -> Pending[m.Done]:
        """Cancels a request. It takes effect as it arrives, ahead of the requests that wait before
        it, but is answered in its turn. A step that has begun stops at the tick that it has
        reached.

        request: The id of an earlier request on this connection. 0 means the step that the named
            world is running, whoever asked for it. Only an owner may give 0.
        """
        return self._request("cancel", _given(locals()), m.Done)

    def unsubscribe(self) -> Pending[m.Done]:
        """Ends the connection's subscription to a world. No Update follows the answer."""
        return self._request("unsubscribe", _given(locals()), m.Done)

    def invite(
        self, role: m.Role | None = None, *, player: int | None = None,
        lifetime_s: int | None = None,
    ) -> Pending[m.Pass]:
        """Returns the pass for a role in this world. Its token is the same each time until the pass
        ends. A pass that is returned to an owner's pass ends when that one does.

        role: Default "spectator".
        player: The player's id. For another role, it is any number that tells that role's passes
            apart.
        lifetime_s: The number of seconds from now after which the pass expires. If it is left out,
            a new pass lasts as long as the world does, and an existing one keeps its expiry.
        """
        return self._request("invite", _given(locals()), m.Pass)

    def revoke(self, role: m.Role | None = None, *, player: int | None = None) -> Pending[m.Done]:
        """Ends a Pass and the passes that were returned to it. It closes their connections, and
        withdraws the inputs and the scheduled batches that they sent for ticks still to come.

        role: Default "spectator".
        """
        return self._request("revoke", _given(locals()), m.Done)

    def set_history(
        self, ticks: int | None = None, *, confirm_on_request: bool | None = None,
    ) -> Pending[m.WorldInfo]:
        """Makes a world keep its recent ticks, for Rewind and `at_tick`.

        ticks: The number of ticks before the present one to keep. A new world keeps none.
        confirm_on_request: Whether ticks can be rewound until a Confirm makes them final. If not,
            each tick is confirmed as it is made. Default False.
        """
        return self._request("set_history", _given(locals()), m.WorldInfo)

    def rewind(self, tick: int | None = None) -> Pending[m.WorldInfo]:
        """Returns a world to a tick of its history. The tick must not be below the confirmed one.
        """
        return self._request("rewind", _given(locals()), m.WorldInfo)

    def confirm(self, tick: int | None = None) -> Pending[m.WorldInfo]:
        """Makes the ticks up to this one final, which records and publishes them."""
        return self._request("confirm", _given(locals()), m.WorldInfo)

    def save_state(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Keeps a world's present state in the server's memory under a name."""
        return self._request("save_state", _given(locals()), m.WorldInfo)

    def load_state(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Returns a world to a saved state, with the same effects as LoadSnapshot."""
        return self._request("load_state", _given(locals()), m.WorldInfo)

    def drop_state(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Discards a saved state."""
        return self._request("drop_state", _given(locals()), m.WorldInfo)

    def start_match(
        self, settings: m.MatchSettings | None = None, *, with_rules: bool | None = None,
        parameters: m.BytesOrText | None = None, seed: int | None = None, rules: str | None = None,
        rules_version: str | None = None,
    ) -> Pending[m.WorldInfo]:
        """Starts a match, which steps the world by a timeline of players' inputs, and predicts,
        rolls back and confirms ticks. The clock or Step still advances it.

        settings: The match's settings. `max_lead_ticks` and `max_scheduled_batches` are lowered to
            the server's limits.
        with_rules: Whether the operator's rules run in each tick. By default they do, if the server
            has any.
        parameters: Up to 16 KiB that the rules can read. They default to the world's, and need
            revision 2.
        seed: The seed of the rules' random numbers, which needs revision 2. It defaults to the
            world's. For declared rules, the server picks one if that is 0 or belongs to a finished
            game.
        rules: The name of the rules, which defaults to that of the server's first library.
        rules_version: Their version, which defaults to the newest that the server has.
        """
        return self._request("start_match", _given(locals()), m.WorldInfo)

    def end_match(self) -> Pending[m.WorldInfo]:
        """Ends a world's match. It substitutes the missing inputs and confirms the present. The
        world of a match that CreateMatch made is then freed.
        """
        return self._request("end_match", _given(locals()), m.WorldInfo)

    def exchange(self, messages: Sequence[m.MatchMessage] | None = None) -> Pending[m.Done]:
        """Carries a peer's inputs, acknowledgements and state checks to the match."""
        return self._request("exchange", _given(locals()), m.Done)

    def report_state(
        self, tick: int | None = None, *, snapshot: m.Bytes | None = None,
    ) -> Pending[m.Done]:
        """Carries the confirmed state that the match has asked a peer for after a desync."""
        return self._request("report_state", _given(locals()), m.Done)

    def enter_match(
        self, player: int | None = None, *, tick: int | None = None,
    ) -> Pending[m.Done]:
        """Adds a player to the match, without making the connection a peer.

        player: The player's id. It defaults to the player of the pass, and only an owner may name
            another.
        tick: The tick at which the player enters. It defaults to the present one.
        """
        return self._request("enter_match", _given(locals()), m.Done)

    def leave_match(
        self, player: int | None = None, *, tick: int | None = None,
    ) -> Pending[m.Done]:
        """Takes a player out of the match, and ends this connection's peer if it is that player's.
        A player who only disconnects stays in the match.

        player: The player's id. It defaults to the player of the pass, and only an owner may name
            another.
        tick: The tick at which the player leaves. It defaults to the present one.
        """
        return self._request("leave_match", _given(locals()), m.Done)

    def send_input(
        self, player: int | None = None, *, tick: int | None = None, held: m.Bytes | None = None,
        once: m.Bytes | None = None,
    ) -> Pending[m.InputReceipt]:
        """Sends a player's input for one tick, from a client that is not a peer.

        player: The player's id. It defaults to the player of the pass, and only an owner may name
            another.
        tick: The tick that the input is for. It defaults to the first that lacks this player's
            input.
        held: The part of the input that is predicted to continue.
        once: The part of the input that is never repeated.
        """
        return self._request("send_input", _given(locals()), m.InputReceipt)

    def schedule(
        self, tick: int | None = None, *, sender: int | None = None, sequence: int | None = None,
        commands: Sequence[m.Command] | None = None,
    ) -> Pending[m.Done]:
        """Schedules a batch for any tick of a match that is not yet confirmed. A tick's batches
        apply in order of sender and then sequence. A batch that repeats the same tick, sender and
        sequence is ignored.

        sender: Default 1.
        """
        return self._request("schedule", _given(locals()), m.Done)

    def release_world(
        self, tick: int | None = None, *, rules: str | None = None,
        rules_version: str | None = None,
    ) -> Pending[m.WorldInfo]:
        """Lets a held world go on. Only the owner of every world may send this request.

        tick: The tick that a world which has lost confirmed ticks goes on from, with the last state
            that could be rebuilt. It defaults to the first tick after the lost ones, and must be
            given if the server cannot tell which that is.
        rules: The name of other rules for the world's match to go on with, if the server lacks its
            own.
        rules_version: Their version, which defaults to the newest that the server has.
        """
        return self._request("release_world", _given(locals()), m.WorldInfo)

    def move_to_revision(
        self, revision: int | None = None, *, recording: str | None = None,
    ) -> Pending[m.WorldInfo]:
        """Moves a world to a later simulation revision, and keeps its state and its script. A
        running recording is finished, and a new one that is linked to it starts. The history starts
        again. The request does nothing if the world has that revision, and is refused for an
        earlier one, during a match, and while any tick is not confirmed.

        recording: The name of the recording that starts, which defaults as that of LoadSnapshot
            does.
        """
        return self._request("move_to_revision", _given(locals()), m.WorldInfo)

    def read_rules_memory(self, with_bytes: bool | None = None) -> Pending[m.RulesMemory]:
        """Reads the rules' memory at the confirmed tick, by the names that the rules have declared.

        with_bytes: Whether the result includes the memory's bytes too. Default False.
        """
        return self._request("read_rules_memory", _given(locals()), m.RulesMemory)

    def add_marker(
        self, name: str | None = None, *, text: str | None = None, tick: int | None = None,
    ) -> Pending[m.Done]:
        """Adds a marker to a world's running recording.

        tick: The tick that the marker is about. It defaults to the present one.
        """
        return self._request("add_marker", _given(locals()), m.Done)

    def set_metadata(self, metadata: Sequence[m.MetadataEntry] | None = None) -> Pending[m.Done]:
        """Sets items of a world's metadata, which its recording and its match's result carry. An
        item with an empty value is removed.
        """
        return self._request("set_metadata", _given(locals()), m.Done)

    def move_match(
        self, to: str | None = None, *, client_address: str | None = None,
    ) -> Pending[m.MatchMoved]:
        """Hands a world's running match to another server, with its passes and its recordings, and
        answers once that server runs it. Clients follow by themselves. Only the owner of every
        world may send this request.

        to: The address of the other server, which must have this one's token and the match's rules.
        client_address: The address at which clients reach the other server. It defaults to that
            server's `--advertise`, or else to `to`.
        """
        return self._request("move_match", _given(locals()), m.MatchMoved)


class ServerMethods:
    def _request(
        self, name: str, fields: dict[str, Any], answer: type[T],
    ) -> Pending[T]:
        raise NotImplementedError

    def create_match(
        self, world: str | None = None, *, level: str | None = None, rules: str | None = None,
        rules_version: str | None = None, parameters: m.BytesOrText | None = None,
        seed: int | None = None, players: m.Numbers | None = None,
        settings: m.MatchSettings | None = None, clock: m.SetClock | None = None,
        wait_for_players_s: float | None = None, max_empty_s: float | None = None,
        time_limit_s: float | None = None, spectator_delay_s: float | None = None,
        with_recording: bool | None = None, recording: str | None = None,
        recording_form: m.RecordingForm | None = None,
        metadata: Sequence[m.MetadataEntry] | None = None,
    ) -> m.NewMatch:
        """Makes a world from a stored level, starts a match in it, and returns the passes of its
        players. When that match ends, the server closes its recording, frees its world and keeps
        its result.

        world: The name of the new world. It is refused while a world or a stored result has that
            name.
        level: The name of a level in the operator's `--levels` folder, or else of a stored
            snapshot. Without one, the world starts empty.
        rules: The name of the rules, which defaults to that of the server's first library.
        rules_version: Their version, which defaults to the newest that the server has.
        parameters: Up to 16 KiB that the rules can read.
        seed: The seed of the rules' random numbers. For declared rules, the server picks one by
            default.
        players: The ids of the players. Each gets a pass, and enters the match on joining it.
        clock: The mode and speed of the world's clock, which by default runs in real time.
        wait_for_players_s: The longest time for which a match in real time waits for all its
            players to join, at its start and after a restart of the server. With 0, it does not
            wait. Default 30.
        max_empty_s: The match ends once it has run in real time for this long with no player
            connected or sending input. With 0, it never ends for that reason. Default 60.
        time_limit_s: The simulated time after which the match ends. With 0, there is no limit.
        spectator_delay_s: The simulated time by which all that a spectator's pass shows lags behind
            the match.
        with_recording: Whether the match is recorded, which also lets it survive a restart or a
            crash. Default True.
        recording: The name of the recording, which defaults to the world's.
        recording_form: The form that the recording has once the match has ended. Default "full".
        metadata: The backend's own keys and values, which the recording and the result carry.
        """
        return self._request("create_match", _given(locals()), m.NewMatch).result()

    def read_result(self, world: str | None = None) -> m.MatchResult:
        """Returns the result of a match that has ended. It fails with the code InUse while the
        match runs, and says where a match has gone if it was moved to another server.

        world: The name that the match's world had.
        """
        return self._request("read_result", _given(locals()), m.MatchResult).result()

    def list_results(self, after: str | None = None, *, limit: int | None = None) -> m.ResultList:
        """Lists the stored results in order of their worlds' names.

        after: The name after which the list starts, such as the last one of the previous page.
        limit: The most results to return. Default 100.
        """
        return self._request("list_results", _given(locals()), m.ResultList).result()

    def delete_result(self, world: str | None = None) -> m.Done:
        """Deletes a stored result, which ends the webhook's attempts to deliver it. Its recordings
        stay, and keep their names.
        """
        return self._request("delete_result", _given(locals()), m.Done).result()

    def list_recordings(
        self, prefix: str | None = None, *, after: str | None = None, limit: int | None = None,
    ) -> m.RecordingList:
        """Lists the recordings of the data folder in order of their names.

        prefix: The text that the names must start with.
        after: The name after which the list starts, such as the last one of the previous page.
        limit: The most recordings to return. Default 100.
        """
        return self._request("list_recordings", _given(locals()), m.RecordingList).result()

    def read_recording(
        self, name: str | None = None, *, offset: int | None = None, max_bytes: int | None = None,
    ) -> m.RecordingPart:
        """Reads a part of a recording's file.

        offset: The position in the file of the first byte to read.
        max_bytes: The most bytes to read. The server returns no more than 4 MiB at a time.
        """
        return self._request("read_recording", _given(locals()), m.RecordingPart).result()

    def delete_recording(self, name: str | None = None) -> m.Done:
        """Deletes a recording. One that belongs to the run of a world that is still being recorded
        is refused.
        """
        return self._request("delete_recording", _given(locals()), m.Done).result()

    def list_rules(self) -> m.RulesList:
        """Lists the rules that new matches can use."""
        return self._request("list_rules", _given(locals()), m.RulesList).result()

    def reload_rules(self) -> m.RulesList:
        """Has the server look again at the files and folders that its operator gave with `--rules`,
        as SIGHUP does. Running matches keep the rules that they have.
        """
        return self._request("reload_rules", _given(locals()), m.RulesList).result()

    def read_server(self) -> m.ServerInfo:
        """Describes the server's room for matches."""
        return self._request("read_server", _given(locals()), m.ServerInfo).result()

    def drain(self, to: str | None = None, *, cancel: bool | None = None) -> m.ServerInfo:
        """Makes the server refuse new matches, and may hand its running ones to another server. The
        request returns at once, and ReadServer tells how many matches are left.

        to: The address of the server that takes the matches, which must have this one's token. It
            defaults to the operator's `--drain-to`. Without either, the matches run on to their
            ends.
        cancel: Whether the server stops draining instead, and takes new matches again. Default
            False.
        """
        return self._request("drain", _given(locals()), m.ServerInfo).result()

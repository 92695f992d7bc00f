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
        """Geometry never changes, and any number of shapes can share it."""
        return self._command("create_geometry", _given(locals()))

    def destroy_geometry(self, geometry: int | None = None) -> T:
        """Refused while a shape uses the geometry."""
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
    ) -> T:
        """Sends create_body.

        type: Default "dynamic".
        position: Of the body's origin.
        linear_velocity: Of the centre of mass.
        linear_damping: Each substep of h seconds multiplies the velocity by max(0, 1 - damping *
            h).
        gravity_factor: Default 1.
        bullet: A bullet is swept against dynamic bodies too. Default False.
        lock_rotation: Short for the three `about` locks. Default False.
        allow_sleep: Whether the body may fall asleep. Default True.
        enabled: See `disable_body`. Default True.
        user_value: Kept for the caller, who can read it back.
        gyroscopic: Whether the gyroscopic term is integrated, so that an uneven body wobbles as it
            spins. Default False.
        shapes: Mass comes from the shapes. A dynamic body whose shapes have none weighs 1 kg.
        """
        return self._command("create_body", _given(locals()))

    def destroy_body(self, body: int | None = None) -> T:
        """Destroys the body's joints too, and wakes what it touched."""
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
        """Wakes both bodies. A filter wakes them only if they touch.

        collide_connected: Whether the two bodies still collide with each other. Default False.
        force_threshold: Newtons. A greater reaction in any substep overloads the joint. Default 0,
            which is never.
        torque_threshold: The same for the torque, in N m.
        breakable: Whether an overload destroys the joint, with a `joint_break` event. Otherwise
            each such tick has a `joint_overload` event. Default true.
        """
        return self._command("create_joint", _given(locals()))

    def destroy_joint(self, joint: int | None = None) -> T:
        """Sends destroy_joint."""
        return self._command("destroy_joint", _given(locals()))

    def apply_impulse(
        self, body: int | None = None, *, impulse: m.Numbers | None = None,
        point: m.Numbers | None = None,
    ) -> T:
        """Changes a dynamic body's velocity at once. Other bodies ignore it.

        point: In the world. Defaults to the centre of mass.
        """
        return self._command("apply_impulse", _given(locals()))

    def apply_angular_impulse(
        self, body: int | None = None, *, impulse: m.Numbers | None = None,
    ) -> T:
        """Changes a dynamic body's spin at once. Other bodies ignore it."""
        return self._command("apply_angular_impulse", _given(locals()))

    def apply_force(
        self, body: int | None = None, *, force: m.Numbers | None = None,
        point: m.Numbers | None = None,
    ) -> T:
        """Acts on a dynamic body through the next tick. Other bodies ignore it.

        point: In the world. Defaults to the centre of mass.
        """
        return self._command("apply_force", _given(locals()))

    def apply_torque(self, body: int | None = None, *, torque: m.Numbers | None = None) -> T:
        """Acts on a dynamic body through the next tick. Other bodies ignore it."""
        return self._command("apply_torque", _given(locals()))

    def set_velocity(
        self, body: int | None = None, *, linear: m.Numbers | None = None,
        angular: m.Numbers | None = None,
    ) -> T:
        """A part that is left out stays as it is. A static body ignores it."""
        return self._command("set_velocity", _given(locals()))

    def set_pose(
        self, body: int | None = None, *, position: m.Numbers | None = None,
        rotation: m.Numbers | None = None,
    ) -> T:
        """Teleports a body. A part that is left out stays as it is."""
        return self._command("set_pose", _given(locals()))

    def set_gravity(self, gravity: m.Numbers | None = None) -> T:
        """Wakes every dynamic body if the value changes."""
        return self._command("set_gravity", _given(locals()))

    def set_body(
        self, body: int | None = None, *, name: str | None = None, user_value: int | None = None,
        linear_damping: float | None = None, angular_damping: float | None = None,
        gravity_factor: float | None = None, bullet: bool | None = None,
        gyroscopic: bool | None = None, allow_sleep: bool | None = None,
        locks: m.Locks | None = None,
    ) -> T:
        """Changes a body's options, and wakes it. A field that is left out stays as it is.

        locks: Replaces all six locks.
        """
        return self._command("set_body", _given(locals()))

    def set_mass(
        self, body: int | None = None, *, mass: float | None = None,
        centre_of_mass: m.Numbers | None = None, inertia: m.Numbers | None = None,
        inertia_rotation: m.Numbers | None = None,
    ) -> T:
        """Replaces what overrides a body's mass, and wakes it. What is left out comes from its
        shapes again.

        mass: kg. The shapes' inertia is scaled to it.
        centre_of_mass: In the body's frame.
        inertia: The principal moments about the centre of mass, in kg m^2.
        inertia_rotation: Turns the principal axes into the body's frame.
        """
        return self._command("set_mass", _given(locals()))

    def set_type(self, body: int | None = None, *, type: m.BodyType | None = None) -> T:
        """Changes a body's type, and wakes it and what it touches. A body that becomes static
        stops. One with a mesh, a height field or a compound cannot become dynamic.

        type: Default "dynamic".
        """
        return self._command("set_type", _given(locals()))

    def enable_body(self, body: int | None = None) -> T:
        """Puts a disabled body back into the simulation, awake and at rest."""
        return self._command("enable_body", _given(locals()))

    def disable_body(self, body: int | None = None) -> T:
        """Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and
        joints, but nothing touches, senses or hits it, its joints are slack, and it ignores
        velocities and loads.
        """
        return self._command("disable_body", _given(locals()))

    def wake_body(self, body: int | None = None) -> T:
        """Wakes a body and all that rests on it, and restarts its sleep timer."""
        return self._command("wake_body", _given(locals()))

    def sleep_body(self, body: int | None = None) -> T:
        """Stops a dynamic body and puts it to sleep, with every body that contacts and joints link
        it to. Does nothing if sleep is off, for the world or one of them, or if a character or an
        awake kinematic body is linked to them.
        """
        return self._command("sleep_body", _given(locals()))

    def set_target(
        self, body: int | None = None, *, position: m.Numbers | None = None,
        rotation: m.Numbers | None = None, ticks: int | None = None,
    ) -> T:
        """Gives a kinematic body the steady velocity that takes it to a pose, and stops it there.
        Other bodies ignore it. A part that is left out is where the body is. The speed limits still
        hold.

        ticks: How many ticks the move takes. Default 1.
        """
        return self._command("set_target", _given(locals()))

    def add_shape(self, body: int | None = None, *, shape: m.ShapeDef | None = None) -> T:
        """Adds a shape to a body, whose mass follows. The shape's id defaults to one more than the
        body's highest.
        """
        return self._command("add_shape", _given(locals()))

    def set_shape(self, body: int | None = None, *, shape: m.ShapeDef | None = None) -> T:
        """Replaces the whole of the shape with the same id, which defaults to 1. The body's mass
        follows, and what the shape touched is woken.
        """
        return self._command("set_shape", _given(locals()))

    def remove_shape(self, body: int | None = None, *, shape: int | None = None) -> T:
        """Removes a shape. The body's mass follows, and what the shape touched is woken."""
        return self._command("remove_shape", _given(locals()))

    def set_material(
        self, body: int | None = None, *, shape: int | None = None,
        material: m.Material | None = None,
    ) -> T:
        """Replaces a shape's own material, and wakes what it touches. Its contacts go on.

        shape: Defaults to every shape of the body.
        """
        return self._command("set_material", _given(locals()))

    def explode(
        self, position: m.Numbers | None = None, *, radius: float | None = None,
        falloff: float | None = None, impulse_per_area: float | None = None,
        mask: int | None = None,
    ) -> T:
        """Pushes each dynamic shape in range away from a point, at its nearest point, by the area
        that it shows to the blast. Nothing gives cover.

        radius: Metres, within which the blast has its full strength.
        falloff: Metres beyond the radius, over which it fades to nothing.
        impulse_per_area: N s per m^2. A negative value pulls.
        mask: Only shapes whose category shares a bit with this are pushed. Default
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
        """Changes what it gives, at any depth, and leaves the rest of the joint as it is. Wakes the
        bodies as `create_joint` does.

        replace: Reads `kind` as for a new joint, so that the limits, springs, motors and friction
            that it leaves out are removed. Refused without a kind. Default False.
        """
        return self._command("set_joint", _given(locals()))

    def create_ragdoll(
        self, name: str | None = None, *, position: m.Numbers | None = None,
        facing: m.Numbers | None = None, height: float | None = None,
        physique: m.Physique | None = None, ankles: bool | None = None,
        first_body: int | None = None, first_joint: int | None = None,
        linear_velocity: m.Numbers | None = None, joint_friction: float | None = None,
        category: int | None = None, mask: int | None = None,
    ) -> T:
        """Makes twelve capsule bones, or fourteen with ankles, standing upright. Refused whole if
        one of the ids that it needs is taken.

        name: Each bone and joint is named `NAME.PART`, or `PART` without this. The filters have no
            names.
        position: On the ground between the feet.
        facing: A direction whose y is ignored. Default [0, 0, 1].
        height: Metres, from 0.05 to 100. Default 1.8.
        physique: Default "average".
        ankles: Whether the feet are bones of their own, and not fixed to the calves. By default,
            whether the physique has feet. True is refused if it has none.
        first_body: The bones take ids among the 14 from this one.
        first_joint: The joints take ids among the 19 from this one. Defaults to `first_body`.
        linear_velocity: Of every bone.
        joint_friction: Multiplies the friction in the joints, which already suits the size. Up to
            1,000. Default 1.
        category: Of every shape. Default 1.
        mask: Default 18446744073709551615.
        """
        return self._command("create_ragdoll", _given(locals()))

    def create_character(
        self, id: int | None = None, *, name: str | None = None, position: m.Numbers | None = None,
        radius: float | None = None, height: float | None = None, mass: float | None = None,
        max_slope: float | None = None, step_height: float | None = None,
        push_force: float | None = None, gravity_factor: float | None = None,
        category: int | None = None, mask: int | None = None,
    ) -> T:
        """Makes a body with one upright capsule, which the character mover moves. Up is +y. It is
        destroyed by `destroy_body` and teleported by `set_pose`, which may turn it about y only.

        id: Among the ids of bodies.
        position: Of the feet: the capsule's lowest point.
        radius: In metres, from 0.01 to 100. Default 0.3.
        height: In metres from the feet to the top, from twice the radius to 1,000. Default 1.8.
        mass: In kilograms, from 0.001 to 1e9. It weighs on dynamic ground, and only a body at least
            as heavy can shove it. Default 70.
        max_slope: The steepest ground that it stands on, in radians from 0 to 1.5. Default 0.8.
        step_height: The highest step that it walks up or down, in metres from 0 to its height.
            Default 0.35.
        push_force: The most that it pushes with while it walks, in newtons from 0 to 1e9. Default
            500.
        gravity_factor: Default 1.
        category: As for a shape. Default 1.
        mask: Default 18446744073709551615.
        """
        return self._command("create_character", _given(locals()))

    def move_character(
        self, body: int | None = None, *, velocity: m.Numbers | None = None,
        jump: float | None = None,
    ) -> T:
        """Refused unless the body is a character.

        velocity: The velocity to walk at over the ground, in m/s, held until it is changed. Its y
            is ignored. Left out, it stays as it is.
        jump: An upward speed in m/s, from 0 to 1,000. The next step adds it if the character is on
            the ground, and otherwise drops it. 0 leaves a waiting jump as it is.
        """
        return self._command("move_character", _given(locals()))

    def add_player(self, player: int | None = None) -> T:
        """A player starts with empty inputs."""
        return self._command("add_player", _given(locals()))

    def remove_player(self, player: int | None = None) -> T:
        """Marks the player as leaving, so that the rules see it once. The next step removes it."""
        return self._command("remove_player", _given(locals()))

    def set_input(
        self, player: int | None = None, *, held: m.Bytes | None = None,
        once: m.Bytes | None = None,
    ) -> T:
        """Replaces both parts of a player's input.

        held: Stays until it is replaced, as a stick or a held key does.
        once: Lasts for this tick only, as a shot or a purchase does.
        """
        return self._command("set_input", _given(locals()))

    def write_memory(
        self, size: int | None = None, *, offset: int | None = None, bytes: m.Bytes | None = None,
    ) -> T:
        """Changes the rules' memory, which starts empty.

        size: If given, the memory first takes this size. New bytes are 0.
        bytes: They must fit in the memory.
        """
        return self._command("write_memory", _given(locals()))

    def raise_event(self, code: int | None = None, *, subject: int | None = None) -> T:
        """Has the next step report an event of the kind `game`, such as a goal.

        code: What happened, and to what. Both are whole numbers up to 2^53 - 1.
        """
        return self._command("raise_event", _given(locals()))

    def create_figure(
        self, id: int | None = None, *, name: str | None = None, position: m.Numbers | None = None,
        facing: m.Numbers | None = None, height: float | None = None,
        physique: m.Physique | None = None, legs: float | None = None, arms: float | None = None,
        ankles: bool | None = None, first_body: int | None = None, first_joint: int | None = None,
        knockdown_speed: float | None = None, gets_up: bool | None = None,
        skin: m.SkinDef | None = None, category: int | None = None, mask: int | None = None,
    ) -> T:
        """Makes a ragdoll, and powers it. Destroying one of its bones leaves the rest as plain
        bodies.

        id: Among the ids of figures.
        name: Also put with a dot before the name of each bone and joint.
        position: On the ground between the feet.
        facing: Default [0, 0, 1].
        height: Metres, from 0.5 to 4. Default 1.8.
        physique: Average or stocky. Default "average".
        legs: These multiply the usual length of the limbs beside the trunk's, by 0.85 to 1.15.
            Default 1.
        arms: Default 1.
        ankles: False fixes the feet to the calves. Default True.
        first_body: The bones take ids among the 14 from this one. Defaults to `id`.
        first_joint: The joints take ids among the 31 from this one. Defaults to `first_body`.
        knockdown_speed: A hit that changes the whole body's velocity by this much, in m/s, knocks
            it limp. Default 1.2.
        gets_up: Whether it gets up by itself after a fall. Default True.
        skin: Left out, it is the box man.
        category: Of every shape. Default 1.
        mask: Default 18446744073709551615.
        """
        return self._command("create_figure", _given(locals()))

    def destroy_figure(self, figure: int | None = None) -> T:
        """Destroys the bones too."""
        return self._command("destroy_figure", _given(locals()))

    def walk_to(
        self, figure: int | None = None, *, target: m.Numbers | None = None,
        facing: m.Numbers | None = None, speed: float | None = None,
    ) -> T:
        """Turns and walks, around other figures and small obstacles. It plans no route.

        target: Its y is ignored.
        facing: The direction to end in. Left out, it is that of the last step.
        speed: In m/s, from 0.1 to 2. Left out, it is an easy pace for the legs: 0.9 at a height of
            1.8 m.
        """
        return self._command("walk_to", _given(locals()))

    def sit(
        self, figure: int | None = None, *, seat: m.Numbers | None = None,
        facing: m.Numbers | None = None,
    ) -> T:
        """Walks to the seat's spot, and sits down.

        seat: A point on the seat's top.
        facing: Left out, it is from the seat toward the figure.
        """
        return self._command("sit", _given(locals()))

    def stand_up(self, figure: int | None = None) -> T:
        """Also takes back a `sit` that is under way."""
        return self._command("stand_up", _given(locals()))

    def lie_down(self, figure: int | None = None, *, head: m.Numbers | None = None) -> T:
        """Lies down on its back, where it stands.

        head: The direction in which the head will lie. Left out, it is behind the figure.
        """
        return self._command("lie_down", _given(locals()))

    def get_up(self, figure: int | None = None) -> T:
        """From lying or limp. It goes on with the walk that it lay down or fell from, if there was
        one.
        """
        return self._command("get_up", _given(locals()))

    def set_figure_mode(self, figure: int | None = None, *, mode: m.FigureMode | None = None) -> T:
        """Ends whatever the figure was doing.

        mode: Limp, which lasts until it is told to get up, or standing. Default "limp".
        """
        return self._command("set_figure_mode", _given(locals()))

    def pose_figure(
        self, figure: int | None = None, *, bones: Sequence[m.BonePose] | None = None,
    ) -> T:
        """Makes the bones follow a pose of the game's own, until the next one or a change of mode.

        bones: One for each bone that the figure has, all within 10 m of the first.
        """
        return self._command("pose_figure", _given(locals()))


class QueryMethods(Generic[T]):
    def _query(self, name: str, fields: dict[str, Any]) -> T:
        raise NotImplementedError

    def cast_ray(
        self, origin: m.Numbers | None = None, *, translation: m.Numbers | None = None,
        filter: m.QueryFilter | None = None, max_hits: int | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Finds where a segment first meets each shape. A solid shape that contains the origin is
        passed over.

        translation: From the origin to the segment's end.
        max_hits: How many of the nearest hits to give, from 1 to 4,096. Default 1.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("cast_ray", _given(locals()))

    def cast_shape(
        self, shape: m.QueryShape | None = None, *, translation: m.Numbers | None = None,
        filter: m.QueryFilter | None = None, max_hits: int | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Finds where a shape that moves in a straight line first meets each other shape. One that
        it overlaps at the start is hit at a fraction of 0.

        translation: The whole move, in metres.
        max_hits: How many of the nearest hits to give, from 1 to 4,096. Default 1.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("cast_shape", _given(locals()))

    def overlap(
        self, shape: m.QueryShape | None = None, *, filter: m.QueryFilter | None = None,
        max_hits: int | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds the shapes that a shape overlaps.

        max_hits: How many hits to give, from 1 to 4,096. Those with the lowest ids are kept.
            Default 4096.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("overlap", _given(locals()))

    def closest_point(
        self, point: m.Numbers | None = None, *, max_distance: float | None = None,
        filter: m.QueryFilter | None = None, max_hits: int | None = None,
        at_tick: int | None = None,
    ) -> T:
        """Finds the point of each shape that is nearest to a point. A solid shape that contains the
        point is at a distance of 0.

        max_distance: In metres, from 0 to 4e9. Anything farther is left out. Default 4000000000.
        max_hits: How many of the nearest hits to give, from 1 to 4,096. Default 1.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("closest_point", _given(locals()))

    def read_character(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads a character's state. If there is no such character, the result says `not_found`.

        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("read_character", _given(locals()))

    def read_body(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads a body's mass and options.

        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("read_body", _given(locals()))

    def read_contacts(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads the contacts that a body had in the last step, with their impulses.

        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("read_contacts", _given(locals()))

    def read_overlaps(self, body: int | None = None, *, at_tick: int | None = None) -> T:
        """Reads what a body's sensors hold, and the sensors that hold it, as of the last step.

        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("read_overlaps", _given(locals()))

    def read_joint(self, joint: int | None = None, *, at_tick: int | None = None) -> T:
        """Asks for a joint's state. The result is `not_found` if there is no such joint.

        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("read_joint", _given(locals()))

    def read_figure(
        self, figure: int | None = None, *, mesh: bool | None = None, skin: bool | None = None,
        at_tick: int | None = None,
    ) -> T:
        """If there is no such figure, this and the three queries below say `not_found`.

        mesh: Whether to give the mesh as it is drawn now. Default False.
        skin: Whether to give the mesh at rest with its weights, to be skinned by the caller.
            Default False.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("read_figure", _given(locals()))

    def seat_spot(
        self, figure: int | None = None, *, seat: m.Numbers | None = None,
        facing: m.Numbers | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds where `sit` would have the figure stand.

        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("seat_spot", _given(locals()))

    def bedroll_spot(
        self, figure: int | None = None, *, bedroll: m.Numbers | None = None,
        head: m.Numbers | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds where to stand, so that `lie_down` ends with the figure's middle on a point.

        bedroll: The middle of the bedroll's top.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("bedroll_spot", _given(locals()))

    def farthest_flesh(
        self, figure: int | None = None, *, bone: int | None = None,
        direction: m.Numbers | None = None, point: m.Numbers | None = None,
        radius: float | None = None, at_tick: int | None = None,
    ) -> T:
        """Finds the drawn vertex that is farthest along a direction, among those that follow one
        bone more than any other. The result has one hit, with the bone's body and the point, or
        none.

        direction: In any direction, up and down too.
        point: With a point, only vertices within `radius` metres of it count.
        radius: Default 1.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._query("farthest_flesh", _given(locals()))


class RequestMethods:
    def _request(
        self, name: str, fields: dict[str, Any], answer: type[T],
    ) -> Pending[T]:
        raise NotImplementedError

    def destroy_world(self) -> m.WorldInfo:
        """Finishes the world's recording too. Answered by the world's last WorldInfo."""
        return self._request("destroy_world", _given(locals()), m.WorldInfo).result()

    def step(
        self, ticks: int | None = None, *, commands: Sequence[m.Command] | None = None,
        queries: Sequence[m.Query] | None = None, with_bodies: bool | None = None,
        with_events: bool | None = None, with_tick_hashes: bool | None = None,
        with_digest: bool | None = None, expected_tick: int | None = None,
        progress_ms: int | None = None, at_tick: int | None = None,
    ) -> m.StepResult:
        """Applies the commands, advances the world, then runs the queries. A spectator may send one
        that has no commands and no ticks. Answered by StepResult.

        ticks: May be 0, and must be while the world runs in real time. Default 1.
        commands: One batch: all or none.
        with_bodies: Whether the result lists changed and destroyed bodies. Default True.
        with_events: Default True.
        with_tick_hashes: Default False.
        with_digest: The digest reads the whole state, so it costs more than a tick of a world at
            rest. Default False.
        expected_tick: The tick that the request starts from, which makes it safe to repeat. A world
            that is past it takes no commands, and advances only as far as `expected_tick` +
            `ticks`. One that is before it refuses.
        progress_ms: Asks for a Progress this often while the request runs. 0 asks for none.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._request("step", _given(locals()), m.StepResult).result()

    def read_state(
        self, bodies: m.Numbers | None = None, *, with_digest: bool | None = None,
        at_tick: int | None = None,
    ) -> m.WorldState:
        """Answered by WorldState.

        bodies: The ids of the bodies to read, in the order wanted. Without any, all in ascending id
            order.
        with_digest: Default False.
        at_tick: A tick of the world's history, instead of the present.
        """
        return self._request("read_state", _given(locals()), m.WorldState).result()

    def save_snapshot(
        self, name: str | None = None, *, replace: bool | None = None, at_tick: int | None = None,
    ) -> m.SavedSnapshot:
        """Answered by SavedSnapshot.

        name: If given, the snapshot is stored in the data folder under this name instead of
            returned. Only the owner of every world may give it.
        replace: Whether a stored snapshot of that name may be replaced. Default False.
        at_tick: A tick of the world's history, instead of the present.
        """
        return self._request("save_snapshot", _given(locals()), m.SavedSnapshot).result()

    def start_recording(self, name: str | None = None) -> m.WorldInfo:
        """Records from the present state on. No recording is ever overwritten. Answered by
        WorldInfo.
        """
        return self._request("start_recording", _given(locals()), m.WorldInfo).result()

    def stop_recording(self) -> m.WorldInfo:
        """Finishes the recording. Answered by WorldInfo."""
        return self._request("stop_recording", _given(locals()), m.WorldInfo).result()

    def set_clock(
        self, mode: m.ClockMode | None = None, *, speed: float | None = None,
    ) -> m.WorldInfo:
        """What is left out stays as it is. Answered by WorldInfo.

        speed: Simulated seconds in a real one. At first 1.
        """
        return self._request("set_clock", _given(locals()), m.WorldInfo).result()

    def cancel(self, request: int | None = None) -> m.Done:
        """Takes effect as it arrives, ahead of the requests that wait before it. A step that has
        begun stops at the tick that it has reached. Answered, in its turn, by Done.

        request: The id of an earlier request of this connection. With 0, the step that the
            request's world is running, whoever asked for it. Only an owner may give 0.
        """
        return self._request("cancel", _given(locals()), m.Done).result()

    def unsubscribe(self) -> m.Done:
        """No Update follows the answer. Answered by Done."""
        return self._request("unsubscribe", _given(locals()), m.Done).result()

    def invite(self, role: m.Role | None = None, *, player: int | None = None) -> m.Pass:
        """Gives the token for a role in this world, the same one each time until it is revoked. It
        lasts as long as the world does. Answered by Pass.

        role: Default "spectator".
        player: The player's id. For another role, any number that tells its passes apart.
        """
        return self._request("invite", _given(locals()), m.Pass).result()

    def revoke(self, role: m.Role | None = None, *, player: int | None = None) -> m.Done:
        """Ends a Pass, and the connections that used it. Answered by Done.

        role: Default "spectator".
        """
        return self._request("revoke", _given(locals()), m.Done).result()

    def set_history(
        self, ticks: int | None = None, *, confirm_on_request: bool | None = None,
    ) -> m.WorldInfo:
        """Keeps recent ticks, for Rewind and `at_tick`. Answered by WorldInfo.

        ticks: How many ticks before the present one are kept. At first 0.
        confirm_on_request: Whether ticks stay open to Rewind until a Confirm. Otherwise each is
            confirmed as it is made. Default False.
        """
        return self._request("set_history", _given(locals()), m.WorldInfo).result()

    def rewind(self, tick: int | None = None) -> m.WorldInfo:
        """Returns to a tick of the history that is not below the confirmed one. Answered by
        WorldInfo.
        """
        return self._request("rewind", _given(locals()), m.WorldInfo).result()

    def confirm(self, tick: int | None = None) -> m.WorldInfo:
        """Makes the ticks up to this one final, which records and publishes them. Answered by
        WorldInfo.
        """
        return self._request("confirm", _given(locals()), m.WorldInfo).result()

    def save_state(self, name: str | None = None) -> m.WorldInfo:
        """Keeps the present state in the server's memory under a name. Answered by WorldInfo."""
        return self._request("save_state", _given(locals()), m.WorldInfo).result()

    def load_state(self, name: str | None = None) -> m.WorldInfo:
        """Returns to a saved state, as LoadSnapshot does. Answered by WorldInfo."""
        return self._request("load_state", _given(locals()), m.WorldInfo).result()

    def drop_state(self, name: str | None = None) -> m.WorldInfo:
        """Answered by WorldInfo."""
        return self._request("drop_state", _given(locals()), m.WorldInfo).result()

    def start_match(
        self, settings: m.MatchSettings | None = None, *, with_rules: bool | None = None,
    ) -> m.WorldInfo:
        """Hands the world to a timeline of players' inputs, which predicts, rolls back and
        confirms. The clock or Step still advances it. Answered by WorldInfo.

        settings: The two limits among them are lowered to the server's.
        with_rules: Whether the operator's rules run in each tick. By default they do if the server
            has any.
        """
        return self._request("start_match", _given(locals()), m.WorldInfo).result()

    def end_match(self) -> m.WorldInfo:
        """Substitutes the missing inputs and confirms the present. Answered by WorldInfo."""
        return self._request("end_match", _given(locals()), m.WorldInfo).result()

    def exchange(self, messages: Sequence[m.MatchMessage] | None = None) -> m.Done:
        """Carries a peer's inputs, acknowledgements and checks. Answered by Done."""
        return self._request("exchange", _given(locals()), m.Done).result()

    def report_state(self, tick: int | None = None, *, snapshot: m.Bytes | None = None) -> m.Done:
        """A peer's confirmed state, which the match has asked for after a desync. Answered by Done.
        """
        return self._request("report_state", _given(locals()), m.Done).result()

    def enter_match(self, player: int | None = None, *, tick: int | None = None) -> m.Done:
        """Has a player enter the match, without making the connection a peer. Answered by Done.

        player: As in JoinMatch.
        tick: By default the present one.
        """
        return self._request("enter_match", _given(locals()), m.Done).result()

    def leave_match(self, player: int | None = None, *, tick: int | None = None) -> m.Done:
        """Has a player leave the match, and ends this connection's peer if it is that player's. A
        player who only disconnects stays in. Answered by Done.

        player: As in JoinMatch.
        tick: By default the present one.
        """
        return self._request("leave_match", _given(locals()), m.Done).result()

    def send_input(
        self, player: int | None = None, *, tick: int | None = None, held: m.Bytes | None = None,
        once: m.Bytes | None = None,
    ) -> m.InputReceipt:
        """One tick's input, from a client that is not a peer. Answered by InputReceipt.

        player: As in JoinMatch.
        tick: By default the first that lacks this player's input.
        held: Is predicted to go on.
        once: Is never repeated.
        """
        return self._request("send_input", _given(locals()), m.InputReceipt).result()

    def schedule(
        self, tick: int | None = None, *, sender: int | None = None, sequence: int | None = None,
        commands: Sequence[m.Command] | None = None,
    ) -> m.Done:
        """A batch for any tick of a match that is not confirmed. A tick's batches apply in the
        order of sender and sequence, and a repeat of all three is ignored. Answered by Done.

        sender: Default 1.
        """
        return self._request("schedule", _given(locals()), m.Done).result()


class PipelineMethods:
    def _request(
        self, name: str, fields: dict[str, Any], answer: type[T],
    ) -> Pending[T]:
        raise NotImplementedError

    def destroy_world(self) -> Pending[m.WorldInfo]:
        """Finishes the world's recording too. Answered by the world's last WorldInfo."""
        return self._request("destroy_world", _given(locals()), m.WorldInfo)

    def step(
        self, ticks: int | None = None, *, commands: Sequence[m.Command] | None = None,
        queries: Sequence[m.Query] | None = None, with_bodies: bool | None = None,
        with_events: bool | None = None, with_tick_hashes: bool | None = None,
        with_digest: bool | None = None, expected_tick: int | None = None,
        progress_ms: int | None = None, at_tick: int | None = None,
    ) -> Pending[m.StepResult]:
        """Applies the commands, advances the world, then runs the queries. A spectator may send one
        that has no commands and no ticks. Answered by StepResult.

        ticks: May be 0, and must be while the world runs in real time. Default 1.
        commands: One batch: all or none.
        with_bodies: Whether the result lists changed and destroyed bodies. Default True.
        with_events: Default True.
        with_tick_hashes: Default False.
        with_digest: The digest reads the whole state, so it costs more than a tick of a world at
            rest. Default False.
        expected_tick: The tick that the request starts from, which makes it safe to repeat. A world
            that is past it takes no commands, and advances only as far as `expected_tick` +
            `ticks`. One that is before it refuses.
        progress_ms: Asks for a Progress this often while the request runs. 0 asks for none.
        at_tick: Runs the queries on this tick of the world's history, instead of the present.
        """
        return self._request("step", _given(locals()), m.StepResult)

    def read_state(
        self, bodies: m.Numbers | None = None, *, with_digest: bool | None = None,
        at_tick: int | None = None,
    ) -> Pending[m.WorldState]:
        """Answered by WorldState.

        bodies: The ids of the bodies to read, in the order wanted. Without any, all in ascending id
            order.
        with_digest: Default False.
        at_tick: A tick of the world's history, instead of the present.
        """
        return self._request("read_state", _given(locals()), m.WorldState)

    def save_snapshot(
        self, name: str | None = None, *, replace: bool | None = None, at_tick: int | None = None,
    ) -> Pending[m.SavedSnapshot]:
        """Answered by SavedSnapshot.

        name: If given, the snapshot is stored in the data folder under this name instead of
            returned. Only the owner of every world may give it.
        replace: Whether a stored snapshot of that name may be replaced. Default False.
        at_tick: A tick of the world's history, instead of the present.
        """
        return self._request("save_snapshot", _given(locals()), m.SavedSnapshot)

    def load_snapshot(
        self, snapshot_bytes: m.SnapshotBytes | None = None, *,
        stored_snapshot: m.StoredSnapshot | None = None, recording: str | None = None,
    ) -> Pending[m.WorldInfo]:
        """Replaces the world's state and ends its scene's script. A running recording is finished,
        and one that is linked to it starts. Answered by WorldInfo.

        recording: The name of the recording that starts. After a running recording NAME, the
            default is the first free one of NAME.2, NAME.3 and so on.
        """
        return self._request("load_snapshot", _given(locals()), m.WorldInfo)

    def start_recording(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Records from the present state on. No recording is ever overwritten. Answered by
        WorldInfo.
        """
        return self._request("start_recording", _given(locals()), m.WorldInfo)

    def stop_recording(self) -> Pending[m.WorldInfo]:
        """Finishes the recording. Answered by WorldInfo."""
        return self._request("stop_recording", _given(locals()), m.WorldInfo)

    def fork_world(
        self, name: str | None = None, *, recording: str | None = None, at_tick: int | None = None,
    ) -> Pending[m.WorldInfo]:
        """Makes a new world with this one's state and script, stepped by request. Only the owner of
        every world may send it. Answered by the new world's WorldInfo.

        recording: If given, the name of a recording of the new world.
        at_tick: A tick of the world's history, instead of the present.
        """
        return self._request("fork_world", _given(locals()), m.WorldInfo)

    def set_clock(
        self, mode: m.ClockMode | None = None, *, speed: float | None = None,
    ) -> Pending[m.WorldInfo]:
        """What is left out stays as it is. Answered by WorldInfo.

        speed: Simulated seconds in a real one. At first 1.
        """
        return self._request("set_clock", _given(locals()), m.WorldInfo)

    def cancel(self, request: int | None = None) -> Pending[m.Done]:
        """Takes effect as it arrives, ahead of the requests that wait before it. A step that has
        begun stops at the tick that it has reached. Answered, in its turn, by Done.

        request: The id of an earlier request of this connection. With 0, the step that the
            request's world is running, whoever asked for it. Only an owner may give 0.
        """
        return self._request("cancel", _given(locals()), m.Done)

    def unsubscribe(self) -> Pending[m.Done]:
        """No Update follows the answer. Answered by Done."""
        return self._request("unsubscribe", _given(locals()), m.Done)

    def invite(self, role: m.Role | None = None, *, player: int | None = None) -> Pending[m.Pass]:
        """Gives the token for a role in this world, the same one each time until it is revoked. It
        lasts as long as the world does. Answered by Pass.

        role: Default "spectator".
        player: The player's id. For another role, any number that tells its passes apart.
        """
        return self._request("invite", _given(locals()), m.Pass)

    def revoke(self, role: m.Role | None = None, *, player: int | None = None) -> Pending[m.Done]:
        """Ends a Pass, and the connections that used it. Answered by Done.

        role: Default "spectator".
        """
        return self._request("revoke", _given(locals()), m.Done)

    def set_history(
        self, ticks: int | None = None, *, confirm_on_request: bool | None = None,
    ) -> Pending[m.WorldInfo]:
        """Keeps recent ticks, for Rewind and `at_tick`. Answered by WorldInfo.

        ticks: How many ticks before the present one are kept. At first 0.
        confirm_on_request: Whether ticks stay open to Rewind until a Confirm. Otherwise each is
            confirmed as it is made. Default False.
        """
        return self._request("set_history", _given(locals()), m.WorldInfo)

    def rewind(self, tick: int | None = None) -> Pending[m.WorldInfo]:
        """Returns to a tick of the history that is not below the confirmed one. Answered by
        WorldInfo.
        """
        return self._request("rewind", _given(locals()), m.WorldInfo)

    def confirm(self, tick: int | None = None) -> Pending[m.WorldInfo]:
        """Makes the ticks up to this one final, which records and publishes them. Answered by
        WorldInfo.
        """
        return self._request("confirm", _given(locals()), m.WorldInfo)

    def save_state(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Keeps the present state in the server's memory under a name. Answered by WorldInfo."""
        return self._request("save_state", _given(locals()), m.WorldInfo)

    def load_state(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Returns to a saved state, as LoadSnapshot does. Answered by WorldInfo."""
        return self._request("load_state", _given(locals()), m.WorldInfo)

    def drop_state(self, name: str | None = None) -> Pending[m.WorldInfo]:
        """Answered by WorldInfo."""
        return self._request("drop_state", _given(locals()), m.WorldInfo)

    def start_match(
        self, settings: m.MatchSettings | None = None, *, with_rules: bool | None = None,
    ) -> Pending[m.WorldInfo]:
        """Hands the world to a timeline of players' inputs, which predicts, rolls back and
        confirms. The clock or Step still advances it. Answered by WorldInfo.

        settings: The two limits among them are lowered to the server's.
        with_rules: Whether the operator's rules run in each tick. By default they do if the server
            has any.
        """
        return self._request("start_match", _given(locals()), m.WorldInfo)

    def end_match(self) -> Pending[m.WorldInfo]:
        """Substitutes the missing inputs and confirms the present. Answered by WorldInfo."""
        return self._request("end_match", _given(locals()), m.WorldInfo)

    def exchange(self, messages: Sequence[m.MatchMessage] | None = None) -> Pending[m.Done]:
        """Carries a peer's inputs, acknowledgements and checks. Answered by Done."""
        return self._request("exchange", _given(locals()), m.Done)

    def report_state(
        self, tick: int | None = None, *, snapshot: m.Bytes | None = None,
    ) -> Pending[m.Done]:
        """A peer's confirmed state, which the match has asked for after a desync. Answered by Done.
        """
        return self._request("report_state", _given(locals()), m.Done)

    def enter_match(
        self, player: int | None = None, *, tick: int | None = None,
    ) -> Pending[m.Done]:
        """Has a player enter the match, without making the connection a peer. Answered by Done.

        player: As in JoinMatch.
        tick: By default the present one.
        """
        return self._request("enter_match", _given(locals()), m.Done)

    def leave_match(
        self, player: int | None = None, *, tick: int | None = None,
    ) -> Pending[m.Done]:
        """Has a player leave the match, and ends this connection's peer if it is that player's. A
        player who only disconnects stays in. Answered by Done.

        player: As in JoinMatch.
        tick: By default the present one.
        """
        return self._request("leave_match", _given(locals()), m.Done)

    def send_input(
        self, player: int | None = None, *, tick: int | None = None, held: m.Bytes | None = None,
        once: m.Bytes | None = None,
    ) -> Pending[m.InputReceipt]:
        """One tick's input, from a client that is not a peer. Answered by InputReceipt.

        player: As in JoinMatch.
        tick: By default the first that lacks this player's input.
        held: Is predicted to go on.
        once: Is never repeated.
        """
        return self._request("send_input", _given(locals()), m.InputReceipt)

    def schedule(
        self, tick: int | None = None, *, sender: int | None = None, sequence: int | None = None,
        commands: Sequence[m.Command] | None = None,
    ) -> Pending[m.Done]:
        """A batch for any tick of a match that is not confirmed. A tick's batches apply in the
        order of sender and sequence, and a repeat of all three is ignored. Answered by Done.

        sender: Default 1.
        """
        return self._request("schedule", _given(locals()), m.Done)

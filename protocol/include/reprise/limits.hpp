// This header names every limit of size, nesting and rate. The limits on how many bodies, joints
// and contacts a world holds are among that world's settings, and the ceilings of those settings
// are here.
#pragma once

#include <cstddef>
#include <cstdint>

namespace reprise::limits {

// Values in a world. Together these keep every number finite in single precision.

/// The highest id. It is the largest whole number that JSON readers hold exactly.
inline constexpr std::uint64_t max_id = (std::uint64_t{1} << 53) - 1;
/// The highest tick that a world can reach.
inline constexpr std::uint64_t max_tick = max_id;
/// The longest name of a body, a shape or anything else in a world.
inline constexpr std::size_t max_name_bytes = 256;
/// The largest magnitude of each coordinate of a position. A body that flies this far stops there.
inline constexpr double max_position_m = 1e9;
/// The smallest radius or half extent.
inline constexpr double min_size_m = 1e-3;
/// The largest size of a shape, and the largest magnitude of each coordinate within a body or a
/// geometry.
inline constexpr double max_size_m = 1e5;
/// The highest linear speed. A command that gives a higher one is refused, and a higher one that
/// impulses or the solver produce is capped.
inline constexpr double max_speed_m_per_s = 1000;
/// The highest angular speed. A command that gives a higher one is refused, and a higher one that
/// impulses or the solver produce is capped.
inline constexpr double max_spin_rad_per_s = 500;
/// The largest magnitude of each component of a force, torque or impulse.
inline constexpr double max_load = 1e15;
/// The largest magnitude of each component of gravity.
inline constexpr double max_gravity_m_per_s2 = 1e5;
inline constexpr double max_gravity_factor = 1e3;
/// The lowest density of a shape, apart from 0.
inline constexpr double min_density_kg_per_m3 = 1e-3;
inline constexpr double max_density_kg_per_m3 = 1e9;
/// The smallest mass. A dynamic body whose shapes weigh less is given this mass.
inline constexpr double min_mass_kg = 1e-12;
inline constexpr double max_mass_kg = 1e25;
/// The smallest principal moment of inertia that a command may give.
inline constexpr double min_inertia_kg_m2 = 1e-18;
/// The largest principal moment of inertia that a command may give.
inline constexpr double max_inertia_kg_m2 = 1e29;
inline constexpr double max_rolling_resistance = 1e3;
/// The smallest magnitude of each factor of a shape's scale.
inline constexpr double min_scale = 1e-6;
/// The largest magnitude of each factor of a shape's scale.
inline constexpr double max_scale = 1e6;
inline constexpr double max_friction = 1e3;
inline constexpr double max_damping_per_s = 1e30;
inline constexpr double min_tick_rate_hz = 1;
inline constexpr double max_tick_rate_hz = 10000;
inline constexpr std::uint32_t max_substeps = 256;
inline constexpr std::uint32_t max_restitution_passes = 64;
/// The ceiling of the setting continuous_threshold. With a higher value, a body could cross a
/// surface between two ticks without being swept.
inline constexpr double max_continuous_threshold = 0.5;
/// The most ticks that the move of a `set_target` command may take.
inline constexpr std::uint32_t max_target_ticks = 1'000'000'000;

// Counts in a world.

/// The ceiling of the settings max_bodies, max_joints and max_contacts.
inline constexpr std::uint32_t max_count_setting = 16'000'000;
inline constexpr std::size_t max_shapes_per_body = 4096;
inline constexpr std::size_t max_materials_per_shape = 256;
/// The most triangles, or parts that take as much memory, in all of a world's scaled shapes.
/// Scaling a geometry makes a copy of it.
inline constexpr std::size_t max_scaled_parts = 4'000'000;
inline constexpr std::size_t max_geometries = 1'000'000;
/// The most points that the definition of a hull may give.
inline constexpr std::size_t max_hull_points = 100'000;
/// The most vertices of a hull. A hull with more is simplified to this many.
inline constexpr std::size_t max_hull_vertices = 128;
inline constexpr std::size_t max_mesh_vertices = 8'000'000;
inline constexpr std::size_t max_mesh_triangles = 8'000'000;
/// The most sides of a cylinder or a cone.
inline constexpr std::uint32_t max_round_sides = max_hull_vertices / 2;
/// The most cells of a height field, which is as many as 2049 by 2049 samples make.
inline constexpr std::uint32_t max_height_field_cells = 2048 * 2048;
inline constexpr std::size_t max_compound_children = 65'536;
inline constexpr std::size_t max_snapshot_bytes = std::size_t{1} << 30;
inline constexpr unsigned max_threads = 256;

// Joints and ragdolls.

/// The highest frequency of a joint's spring. It is far stiffer than any substep can resolve.
inline constexpr double max_spring_frequency_hz = 1e4;
inline constexpr double max_damping_ratio = 1e3;
/// The furthest that a hinge's limit or target may lie. A float still tells a milliradian there.
inline constexpr double max_hinge_angle_rad = 1e4;
/// The count of a hinge's turns stops here, which the fastest one reaches in two centuries.
inline constexpr double max_hinge_turns = 1e12;
/// The smallest height of a ragdoll. The thinnest bone of a smaller one would be below min_size_m.
inline constexpr double min_ragdoll_height_m = 0.05;
inline constexpr double max_ragdoll_height_m = 100;

inline constexpr double min_figure_height_m = 0.5;
inline constexpr double max_figure_height_m = 4;
/// The smallest length of a figure's legs or arms, relative to the usual length.
inline constexpr double min_limb_factor = 0.85;
/// The greatest length of a figure's legs or arms, relative to the usual length.
inline constexpr double max_limb_factor = 1.15;
inline constexpr double min_walking_speed_m_per_s = 0.1;
inline constexpr double max_walking_speed_m_per_s = 2;
/// The greatest distance of a skin's vertex from the origin, and of a bone from the pelvis in a
/// pose that a command gives.
inline constexpr double max_figure_extent_m = 10;
inline constexpr std::uint32_t max_skin_vertices = 200'000;
inline constexpr std::uint32_t max_skin_triangles = 400'000;
inline constexpr std::uint32_t max_weights_per_vertex = 4;

// Queries.

/// The largest magnitude of each component of a cast's translation. It reaches from one end of the
/// world to the other.
inline constexpr double max_cast_m = 2 * max_position_m;
/// The greatest distance that a query may search, which is longer than the world's diagonal.
inline constexpr double max_query_distance_m = 4 * max_position_m;
inline constexpr std::uint32_t max_query_hits = 4096;
/// The most bodies that a query's filter may ignore.
inline constexpr std::uint32_t max_ignored_bodies = 1024;
/// The most points of a hull that a query defines by its points.
inline constexpr std::size_t max_query_hull_points = 1024;
inline constexpr std::uint32_t max_queries_per_batch = 1'000'000;

// Characters.

inline constexpr double min_character_radius_m = 0.01;
inline constexpr double max_character_radius_m = 100;
inline constexpr double max_character_height_m = 1000;
inline constexpr double min_character_mass_kg = 1e-3;
inline constexpr double max_character_mass_kg = 1e9;
/// The ceiling of a character's max_slope. It is 86 degrees, because a wall must never count as
/// ground.
inline constexpr double max_character_slope_rad = 1.5;
inline constexpr double max_character_force_n = 1e9;

// Vehicles.

/// The most wheels of one vehicle.
inline constexpr std::uint32_t max_wheels = 32;
/// The largest magnitude of each coordinate of a wheel's position in its body.
inline constexpr double max_wheel_offset_m = 1000;
/// The largest radius of a wheel, and the longest travel of its suspension.
inline constexpr double max_wheel_radius_m = 100;
inline constexpr double min_suspension_frequency_hz = 0.1;
/// The highest frequency of a vehicle's suspension, and of its balance.
inline constexpr double max_suspension_frequency_hz = 100;
/// The ceiling of each of a vehicle's ratios: its grip, damping, anti-roll and weight transfer.
inline constexpr double max_vehicle_factor = 100;
/// The ceiling of a vehicle's acceleration, braking and cornering.
inline constexpr double max_vehicle_acceleration_m_per_s2 = 1000;
/// The lowest top speed of a vehicle in m/s, and its lowest rate of steering in locks a second.
inline constexpr double min_vehicle_rate = 0.01;
inline constexpr double max_steer_rate_per_s = 1000;
/// The widest steering angle. It is 86 degrees, because a right angle would turn on the spot.
inline constexpr double max_steer_rad = 1.5;

// Players, the rules' memory, history and matches.

inline constexpr std::size_t max_players = 1024;
/// The largest size of the held part of an input, and also of its one-off part. Both parts together
/// fit in one message.
inline constexpr std::size_t max_input_bytes = 256;
/// The largest size of the rules' memory.
inline constexpr std::size_t max_memory_bytes = std::size_t{16} << 20;
/// The most fields that rules may declare in their memory.
inline constexpr std::size_t max_memory_fields = 1024;
/// The most items of all those fields together. A field that is not an array is one item.
inline constexpr std::size_t max_memory_items = 65'536;
/// The most values of the rules' memory in one line of `reprise run --json` or `reprise extract`.
inline constexpr std::size_t max_listed_memory_values = 4096;
/// The largest size of a game's parameters, and also of its result.
inline constexpr std::size_t max_game_bytes = std::size_t{16} << 10;
/// The most past ticks that a world can keep, which is over a minute at 60 Hz.
inline constexpr std::uint32_t max_history_ticks = 4096;
/// The most past ticks for which a body can keep its pose, which is two seconds at 128 Hz.
inline constexpr std::uint32_t max_pose_history_ticks = 256;
/// The most that the `pose_history_ticks` of a world's bodies may add up to. So many poses take 48
/// MB of a snapshot.
inline constexpr std::size_t max_world_pose_history_ticks = std::size_t{1} << 19;
/// The most bytes of commands in one tick that is not yet confirmed.
inline constexpr std::size_t max_unconfirmed_command_bytes = std::size_t{512} << 20;
inline constexpr std::size_t max_saved_states = 1024;
/// The largest message between a host and a peer. It fits in one UDP packet on any network path.
inline constexpr std::size_t max_match_message_bytes = 1200;
/// The most messages that one side of a match produces for one peer at a time.
inline constexpr std::size_t max_match_messages = 32;
/// The most peers of one match, counting both players and spectators.
inline constexpr std::size_t max_match_peers = 4096;
/// The ceiling of the match settings max_lead_ticks and check_interval_ticks.
inline constexpr std::uint32_t max_lead_ticks = 1'000'000;
/// The ceiling of the match setting max_scheduled_batches.
inline constexpr std::uint32_t max_scheduled_batches = 1'000'000;
/// The ceiling of the match setting event_slack_ticks.
inline constexpr std::uint32_t max_event_slack_ticks = 60;
/// The largest batch in a match. Every peer must receive a batch before its tick can be confirmed.
inline constexpr std::size_t max_match_batch_bytes = std::size_t{1} << 20;
/// The most bytes of the host's log that a peer may leave unacknowledged. A peer that is further
/// behind is dropped, and must join again.
inline constexpr std::size_t max_match_log_bytes = std::size_t{16} << 20;
/// The most ticks whose confirmed hash and digest a host or a client keeps for comparison.
inline constexpr std::size_t max_kept_checks = 4096;
/// The most players for whom a host holds a snapshot while it waits for theirs after a desync.
inline constexpr std::ptrdiff_t max_frozen_player_states = 8;
inline constexpr std::ptrdiff_t max_frozen_spectator_states = 2;
/// The largest ratio of the state that a peer reports after a desync to the host's own.
inline constexpr std::size_t max_peer_state_ratio = 4;
/// The size by which a peer's state may pass that ratio, so that a nearly empty world can still
/// show a few more bodies.
inline constexpr std::size_t peer_state_slack_bytes = 16384;
/// The most desync reports of players that may wait to be taken, and also the most of spectators.
/// Later ones are counted and dropped.
inline constexpr std::size_t max_waiting_desync_reports = 16;
/// The most one-off inputs that a client may queue. Each waits for a tick of its own.
inline constexpr std::size_t max_waiting_once_inputs = 256;
/// The most joins in a row that a desync follows at once, before a client gives up. They take a few
/// seconds, so a fault that passes is outlasted.
inline constexpr std::uint32_t max_quick_desyncs = 32;

// Checked buffers, JSON and OBJ.

/// The deepest nesting of tables within tables.
inline constexpr std::uint32_t max_table_depth = 64;
/// The largest ratio of a buffer's content to its size, when shared parts are counted at each use.
inline constexpr std::size_t max_buffer_expansion = 8;
inline constexpr std::size_t max_json_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_json_objects = 8'000'000;
/// The most characters of its input that an error cites.
inline constexpr std::size_t max_excerpt_characters = 60;
inline constexpr std::size_t max_obj_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_obj_face_corners = 4096;
/// The most tests of a corner against a triangle that may be spent on splitting the concave faces
/// of one OBJ file.
inline constexpr std::uint64_t max_obj_split_tests = 500'000'000;
/// The most bytes of vertices and triangles that one scene takes from files. A file is counted at
/// each use.
inline constexpr std::size_t max_scene_mesh_bytes = std::size_t{512} << 20;

// glTF.

/// The largest size of a .gltf or .glb file, and also the largest total size of the buffers that it
/// names.
inline constexpr std::size_t max_gltf_bytes = std::size_t{1} << 30;
/// The deepest nesting of arrays and objects in a glTF file's JSON.
inline constexpr std::size_t max_gltf_depth = 64;
inline constexpr std::size_t max_gltf_nodes = 1'000'000;
/// The most vertices, indices and nodes that are read for all of a glTF file's colliders. A mesh is
/// counted once for each scale.
inline constexpr std::size_t max_gltf_mesh_items = 64'000'000;
/// The most collision systems that a glTF file's filters may name. Each takes one bit of a mask.
inline constexpr std::size_t max_gltf_collision_systems = 63;
/// The most hulls that one moving mesh becomes. A mesh with more separate pieces becomes a single
/// hull.
inline constexpr std::size_t max_gltf_hulls_per_mesh = 64;

// The viewer and animated exports.

/// The largest size of the request line and headers of an HTTP request to the viewer. No such
/// request has a body.
inline constexpr std::size_t max_view_request_bytes = 16384;
inline constexpr std::size_t max_view_connections = 64;
/// The longest time from connecting to the viewer to the end of a request.
inline constexpr std::uint32_t max_view_request_ms = 10'000;
/// The most ticks in one window that the viewer sends to its page.
inline constexpr std::size_t max_view_window_ticks = 240;
/// The size at which the viewer ends a window of ticks. The tick that takes the window past it is
/// the last.
inline constexpr std::size_t max_view_window_bytes = std::size_t{4} << 20;
/// The most memory for the states that the viewer keeps for seeking backward in a run.
inline constexpr std::size_t max_view_cache_bytes = std::size_t{256} << 20;
/// The most bytes of the rules' memory, from its start, that the viewer sends with each tick.
inline constexpr std::uint32_t max_view_memory_bytes = 16384;
/// The most bytes of poses in an exported .glb file.
inline constexpr std::size_t max_glb_animation_bytes = std::size_t{1} << 30;

// Recordings and traces.

/// The largest payload of one record, which may be a whole snapshot.
inline constexpr std::size_t max_record_bytes = max_snapshot_bytes;
/// The largest ratio of a compressed record's content to its stored size, so that a small file
/// cannot demand much memory. A record that would compress further is stored uncompressed.
inline constexpr std::size_t max_record_expansion = 256;
/// The largest record that shares its compression stream with the records before it. A record's
/// frame alone takes a 256th of this, so such a record is always within max_record_expansion.
inline constexpr std::size_t max_streamed_record_bytes = 4096;
/// The largest total size of the keys and values in a recording's metadata.
inline constexpr std::size_t max_metadata_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_marker_text_bytes = std::size_t{64} << 10;
/// The most times that a repair reads a file while it searches for intact records after damage.
inline constexpr std::uint64_t max_salvage_passes = 8;
/// The most bytes that may be hashed in search of the flipped bits of one file. It is a minute or
/// two of work, and is spent only when nothing else is left.
inline constexpr std::uint64_t max_bit_search_bytes = std::uint64_t{1} << 40;
/// The most linked segments that are read as one run.
inline constexpr std::size_t max_run_segments = 100'000;
/// The most recordings that one repair writes.
inline constexpr std::size_t max_salvaged_parts = 100;
/// The most bytes of commands that wait in memory for their tick's record. Beyond this size they
/// are written early.
inline constexpr std::size_t max_held_command_bytes = std::size_t{1} << 20;
/// The most ticks in one record of the form Inputs, which a damaged record loses.
inline constexpr std::size_t max_ticks_per_input_record = 1024;
/// The most bytes of packed batches in such a record. A larger one would compress little better.
inline constexpr std::size_t max_packed_batch_bytes = std::size_t{256} << 10;
/// The largest trace file, which holds over a week of ticks at 60 Hz.
inline constexpr std::size_t max_trace_bytes = std::size_t{1} << 30;
inline constexpr std::size_t max_golden_ignore_bytes = std::size_t{64} << 10;
/// The most items in each list of the result of `reprise diff`.
inline constexpr std::size_t max_listed_differences = 1'000'000;

// Connections.

/// The largest request or reply, including its size prefix. It holds the states of two million
/// bodies.
inline constexpr std::size_t max_frame_bytes = std::size_t{256} << 20;
/// The largest first frame of a connection, so that an unauthenticated client cannot make the
/// server hold much memory.
inline constexpr std::size_t max_handshake_bytes = 4096;
/// The longest name of a world, a recording or a stored snapshot.
inline constexpr std::size_t max_hosted_name_bytes = 64;
/// The most ticks that one request may step, which is over four hours at 60 Hz.
inline constexpr std::uint32_t max_ticks_per_request = 1'000'000;
inline constexpr std::size_t max_queries_per_request = 100'000;
/// The number of events that ends a step request. The request stops after the tick in which its
/// events reach this number.
inline constexpr std::size_t max_events_per_reply = 1'000'000;
inline constexpr std::size_t max_worlds = 1024;
/// The most clients that have completed the handshake.
inline constexpr std::size_t max_connections = 2048;
/// The most clients that gave the same pass, so that one guest cannot take every connection.
inline constexpr std::size_t max_pass_connections = 256;
/// The most clients with the server's token that are admitted beyond the limit of connections, in
/// place of those that passes have taken.
inline constexpr std::size_t max_reserved_connections = 16;
/// The most sockets that may be open beyond the limit of connections, for handshakes and HTTP. Past
/// this number, the oldest of those sockets is closed.
inline constexpr std::size_t max_extra_sockets = 1024;
/// The largest size of an HTTP request's line and headers. It is generous, because a browser sends
/// every cookie that it has for the host.
inline constexpr std::size_t max_http_head_bytes = 32'768;
/// The most bytes of messages that a C++ client has read and its program has not yet taken with
/// `poll`.
inline constexpr std::size_t max_held_push_bytes = std::size_t{512} << 20;
/// The shortest token. A shorter one could be guessed.
inline constexpr std::size_t min_token_bytes = 16;
/// The longest token. A longer one would not fit in the handshake.
inline constexpr std::size_t max_token_bytes = 1024;
/// The largest config file, token file, certificate chain or key.
inline constexpr std::size_t max_config_bytes = std::size_t{1} << 20;
/// The most log lines a second about refused clients, so that they cannot fill a disk.
inline constexpr std::uint32_t max_refusals_logged_per_s = 20;
/// The longest value in a line of the log.
inline constexpr std::size_t max_log_value_bytes = 512;
/// The size of a client's unsent replies at which its next request has to wait.
inline constexpr std::size_t max_unsent_bytes = std::size_t{1} << 20;
/// The size of a client's waiting requests at which the server stops reading from it. While one of
/// its requests holds or awaits a world, the limit is that of a frame instead.
inline constexpr std::size_t max_backlog_bytes = std::size_t{1} << 20;
/// The longest time from connecting to the end of the handshake.
inline constexpr std::uint32_t max_handshake_ms = 10'000;
/// The longest time to send the rest of a frame that has begun. The largest frame then needs 4.5
/// MB/s.
inline constexpr std::uint32_t max_frame_ms = 60'000;
/// The longest time that a client has to read the last replies on a connection that the server is
/// closing.
inline constexpr std::uint32_t max_closing_ms = 2'000;
/// The longest time for which a WebSocket is silent before the server pings it. Proxies commonly
/// drop a connection after 60 s.
inline constexpr std::uint32_t max_websocket_idle_ms = 20'000;
/// The longest time from a signal to stop until the server exits, whatever is still running.
inline constexpr std::uint32_t max_stopping_ms = 4'000;

// Budgets of work and bytes. The server's operator can override those that have a flag.

/// The most work for one query on a server, in the units of QueryBudget. It is about two seconds.
inline constexpr std::uint64_t max_query_work = 20'000'000;
/// The most work for all the queries of one request from a player or a spectator. It is about 6 ms,
/// which fits between two ticks.
inline constexpr std::uint64_t max_guest_query_work = 60'000;
/// The most processor time in each second for the connection of a player or a spectator, which may
/// also save up a second's worth.
inline constexpr std::uint32_t max_guest_work_ms = 100;
/// The same for all the connections of one such pass together.
inline constexpr std::uint32_t max_pass_work_ms = 250;
/// The largest library of rules that is inspected for what would make it desync.
inline constexpr std::size_t max_inspected_library_bytes = std::size_t{1} << 29;
/// The longest that one call of the rules may take before its world is reported as hung.
inline constexpr std::uint32_t max_rules_ms = 2'000;
/// The most threads, for each kind of task, that stand in for workers whose tasks take long.
inline constexpr unsigned max_spare_workers = 64;
/// The most memory for the requests, replies and subscriptions of one pass's connections.
inline constexpr std::uint64_t max_pass_bytes = std::uint64_t{64} << 20;
/// The most memory for one world's history, its saved states and the buffers of its passes.
inline constexpr std::uint64_t max_world_bytes = std::uint64_t{1} << 30;
/// The most memory for that of all the worlds, and for the buffers of the server's own token.
inline constexpr std::uint64_t max_server_bytes = std::uint64_t{4} << 30;
/// The largest request or reply that is let through even when a budget of bytes is spent, so that
/// inputs and Revoke still work.
inline constexpr std::size_t max_exempt_frame_bytes = std::size_t{16} << 10;
/// The most bytes of desync reports in the data folder.
inline constexpr std::uint64_t max_desync_bytes = std::uint64_t{1} << 30;
/// The size at which a hosted world's recording goes on in a new segment.
inline constexpr std::uint64_t max_segment_bytes = std::uint64_t{128} << 20;
/// The age at which a hosted world's recording goes on in a new segment.
inline constexpr std::uint32_t max_segment_s = 86'400;
/// The most bytes of a recording that are kept in memory until they are synced, so that they can be
/// written again if the sync fails.
inline constexpr std::size_t max_unsynced_bytes = std::size_t{4} << 20;

// Hosted worlds. The server's operator can override the limits that start with `max_hosted`.

/// The default ceiling of a hosted world's setting max_bodies.
inline constexpr std::uint32_t max_hosted_bodies = 1'000'000;
/// The default ceiling of a hosted world's setting max_joints.
inline constexpr std::uint32_t max_hosted_joints = 1'000'000;
/// The default ceiling of a hosted world's setting max_contacts.
inline constexpr std::uint32_t max_hosted_contacts = 1'000'000;
/// The default ceiling of a hosted world's setting max_geometry_bytes.
inline constexpr std::uint64_t max_hosted_geometry_bytes = std::uint64_t{4} << 30;
/// The most past ticks that a hosted world may keep, which is ten seconds at 60 Hz.
inline constexpr std::uint32_t max_hosted_history_ticks = 600;
/// The most saved states of a hosted world.
inline constexpr std::uint32_t max_hosted_states = 64;
/// The most batches of commands that may wait for their tick in one match.
inline constexpr std::uint32_t max_hosted_queued_commands = 65'536;
/// The most ticks by which a player's input may be ahead of the present, which is ten seconds at 60
/// Hz.
inline constexpr std::uint32_t max_hosted_input_lead_ticks = 600;
inline constexpr std::size_t max_messages_per_exchange = 256;
/// The most requests a second on one owner's connection, which may also save up a second's worth
/// for a burst. It is more than a pipelining client gets through.
inline constexpr std::uint32_t max_owner_requests_per_s = 2'000'000;
/// The most requests a second on the connection of a player or a spectator, who needs one or two a
/// tick. It too may save up a second's worth.
inline constexpr std::uint32_t max_guest_requests_per_s = 10'000;
/// The largest request from a player or a spectator.
inline constexpr std::size_t max_guest_frame_bytes = std::size_t{16} << 20;
/// The most waiting requests among which the server looks for a Cancel.
inline constexpr std::size_t max_requests_seen_ahead = 4096;
/// The most queries in a request that is served between two ticks, which is one from a player or a
/// spectator, or one to a world in real time. That many rays take about a millisecond.
inline constexpr std::size_t max_brief_queries = 1024;
/// The most bytes of answers, not counting the last answer, to the queries of a request that is
/// served between two ticks.
inline constexpr std::size_t max_brief_answer_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_passes_per_world = 4096;
inline constexpr std::size_t max_subscribed_bodies = 100'000;
/// The most events, and also the most hashes, that one subscription holds for its next update.
inline constexpr std::size_t max_held_events = 16'384;
/// The size of a client's unsent messages at which it gets no more updates until it has read them.
inline constexpr std::size_t max_unsent_update_bytes = std::size_t{256} << 10;
/// The most that a real-time clock may lag. A clock that is further behind gives that time up.
inline constexpr std::uint32_t max_catch_up_ms = 250;
/// The longest time for which a match whose game is finished waits for its peers to confirm the
/// last tick. It is several round trips of a bad connection.
inline constexpr std::uint32_t max_match_ending_ms = 2'000;
inline constexpr double min_clock_speed = 1e-3;
inline constexpr double max_clock_speed = 1e3;
/// The most desync reports that the data folder holds for one player of a world, or for all its
/// spectators together.
inline constexpr std::uint32_t max_desync_reports = 16;

// The life of a hosted match.

/// The most libraries of rules that one server offers at a time.
inline constexpr std::size_t max_rules_libraries = 256;
inline constexpr std::size_t max_rules_library_bytes = (std::size_t{1} << 31) - 1;
/// The most memory for the levels that a server keeps, not counting the one that was used last.
inline constexpr std::size_t max_kept_level_bytes = std::size_t{128} << 20;
/// The longest that a match may wait for its players, stand empty or last, which is 30 days.
inline constexpr double max_match_time_s = 2'592'000;
inline constexpr double max_spectator_delay_s = 900;
/// The most memory for the ticks that one match holds back from its spectators.
inline constexpr std::size_t max_spectator_delay_bytes = std::size_t{256} << 20;
/// The largest total size of the keys and values in a hosted world's metadata.
inline constexpr std::size_t max_hosted_metadata_bytes = std::size_t{64} << 10;
/// The most items of that metadata. Each is a record in every segment.
inline constexpr std::size_t max_hosted_metadata_items = 256;
/// The most results that a server holds. Beyond it, the oldest that no webhook awaits is deleted.
inline constexpr std::size_t max_stored_results = 100'000;
/// The most results or recordings in one reply.
inline constexpr std::uint32_t max_listed_items = 1000;
/// The most bytes of a recording in one reply, or in one request to another server.
inline constexpr std::size_t max_recording_part_bytes = std::size_t{4} << 20;
/// The largest body of an HTTP request to the server.
inline constexpr std::size_t max_http_body_bytes = std::size_t{32} << 20;
/// The longest line that starts a chunk of an HTTP body, and the longest trailer after the last
/// one.
inline constexpr std::size_t max_chunk_line_bytes = 8192;
/// The longest time between two requests on an HTTP connection. Proxies commonly keep theirs for 60
/// s, and the side that sends requests should be the one to close.
inline constexpr std::uint32_t max_http_idle_ms = 75'000;
/// The largest answer that the server reads from a webhook or from Agones.
inline constexpr std::size_t max_http_answer_bytes = std::size_t{1} << 20;
/// The longest that one delivery to a webhook may take.
inline constexpr std::uint32_t max_webhook_ms = 10'000;
/// The longest time between two attempts to deliver a result.
inline constexpr std::uint32_t max_webhook_retry_s = 300;
/// The most results that are on their way to the webhook at a time.
inline constexpr std::size_t max_concurrent_webhooks = 8;
/// The shortest key that signs a webhook, as Standard Webhooks asks.
inline constexpr std::size_t min_webhook_key_bytes = 24;

// Moving a match to another server.

/// The longest that the other server may take to answer one request.
inline constexpr std::uint32_t max_move_request_ms = 5'000;
/// The longest that a server keeps a place for an offered match of which it hears nothing more.
inline constexpr std::uint32_t max_move_offer_ms = 30'000;
/// The longest that a match which has arrived waits for the players who were connected to it.
inline constexpr std::uint32_t max_move_wait_ms = 500;
/// The most matches that a draining server moves at a time.
inline constexpr std::size_t max_concurrent_moves = 4;
/// The longest that a server remembers where a match has gone, or that it has arrived.
inline constexpr std::uint32_t max_move_note_s = 7 * 86'400;
/// The most times in a row that a client follows a match to another server without joining it.
inline constexpr std::uint32_t max_followed_moves = 8;
/// The longest that a client keeps trying to join a match that has moved.
inline constexpr std::uint32_t max_follow_ms = 60'000;
/// The most entries of the timeline that a match takes from another host. It allows an input of
/// every player in every tick that the default settings keep.
inline constexpr std::size_t max_handed_entries = std::size_t{1} << 20;

}  // namespace reprise::limits

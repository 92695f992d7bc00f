// Every limit of size, nesting and rate. Limits on how many bodies, joints and contacts a world
// holds are among its settings; the ceilings for those settings are here.
#pragma once

#include <cstddef>
#include <cstdint>

namespace reprise::limits {

// Values in a world. Together these keep every number finite in single precision.

/// The largest whole number that JSON readers hold exactly.
inline constexpr std::uint64_t max_id = (std::uint64_t{1} << 53) - 1;
inline constexpr std::uint64_t max_tick = max_id;
inline constexpr std::size_t max_name_bytes = 256;
/// Of each coordinate. A body that flies this far stops there.
inline constexpr double max_position_m = 1e9;
/// Of a radius or a half extent.
inline constexpr double min_size_m = 1e-3;
/// Of a size, and of each coordinate within a body or a geometry.
inline constexpr double max_size_m = 1e5;
/// A greater velocity is refused; one that impulses or the solver produce is capped.
inline constexpr double max_speed_m_per_s = 1000;
inline constexpr double max_spin_rad_per_s = 500;
/// Of each component of a force, torque or impulse.
inline constexpr double max_load = 1e15;
inline constexpr double max_gravity_m_per_s2 = 1e5;
inline constexpr double max_gravity_factor = 1e3;
/// A density is 0 or within these.
inline constexpr double min_density_kg_per_m3 = 1e-3;
inline constexpr double max_density_kg_per_m3 = 1e9;
/// A lighter dynamic body is given this mass.
inline constexpr double min_mass_kg = 1e-12;
inline constexpr double max_mass_kg = 1e25;
/// Of a principal moment that is given.
inline constexpr double min_inertia_kg_m2 = 1e-18;
inline constexpr double max_inertia_kg_m2 = 1e29;
inline constexpr double max_rolling_resistance = 1e3;
/// Of the size of each factor.
inline constexpr double min_scale = 1e-6;
inline constexpr double max_scale = 1e6;
inline constexpr double max_friction = 1e3;
inline constexpr double max_damping_per_s = 1e30;
inline constexpr double min_tick_rate_hz = 1;
inline constexpr double max_tick_rate_hz = 10000;
inline constexpr std::uint32_t max_substeps = 256;
inline constexpr std::uint32_t max_restitution_passes = 64;
/// With more, a body could cross a surface between two ticks without being swept.
inline constexpr double max_continuous_threshold = 0.5;
inline constexpr std::uint32_t max_target_ticks = 1'000'000'000;

// Counts in a world.

/// The ceiling of the settings max_bodies, max_joints and max_contacts.
inline constexpr std::uint32_t max_count_setting = 16'000'000;
inline constexpr std::size_t max_shapes_per_body = 4096;
inline constexpr std::size_t max_materials_per_shape = 256;
/// Of the triangles, or their like in memory, of all a world's scaled shapes, since a scale makes a
/// copy.
inline constexpr std::size_t max_scaled_parts = 4'000'000;
inline constexpr std::size_t max_geometries = 1'000'000;
/// Of the points given for a hull.
inline constexpr std::size_t max_hull_points = 100'000;
/// A hull with more corners is simplified to this many.
inline constexpr std::size_t max_hull_vertices = 128;
inline constexpr std::size_t max_mesh_vertices = 8'000'000;
inline constexpr std::size_t max_mesh_triangles = 8'000'000;
/// Of a cylinder or a cone.
inline constexpr std::uint32_t max_round_sides = max_hull_vertices / 2;
/// As many as 2049 by 2049 samples make.
inline constexpr std::uint32_t max_height_field_cells = 2048 * 2048;
inline constexpr std::size_t max_compound_children = 65'536;
inline constexpr std::size_t max_snapshot_bytes = std::size_t{1} << 30;
inline constexpr unsigned max_threads = 256;

// Joints and ragdolls.

/// Far stiffer than any substep can show.
inline constexpr double max_spring_frequency_hz = 1e4;
inline constexpr double max_damping_ratio = 1e3;
/// The thinnest bone of a smaller one would be under the least size.
inline constexpr double min_ragdoll_height_m = 0.05;
inline constexpr double max_ragdoll_height_m = 100;

inline constexpr double min_figure_height_m = 0.5;
inline constexpr double max_figure_height_m = 4;
/// Of a figure's legs or arms, beside the usual length.
inline constexpr double min_limb_factor = 0.85;
inline constexpr double max_limb_factor = 1.15;
inline constexpr double min_walking_speed_m_per_s = 0.1;
inline constexpr double max_walking_speed_m_per_s = 2;
/// Of a skin's vertices from the origin, and of a given pose's bones from the pelvis.
inline constexpr double max_figure_extent_m = 10;
inline constexpr std::uint32_t max_skin_vertices = 200'000;
inline constexpr std::uint32_t max_skin_triangles = 400'000;
inline constexpr std::uint32_t max_weights_per_vertex = 4;

// Queries.

/// Of each component of a cast's translation: from one end of the world to the other.
inline constexpr double max_cast_m = 2 * max_position_m;
/// Longer than the world's diagonal.
inline constexpr double max_query_distance_m = 4 * max_position_m;
inline constexpr std::uint32_t max_query_hits = 4096;
inline constexpr std::uint32_t max_ignored_bodies = 1024;
/// Of a hull that a query gives by its points.
inline constexpr std::size_t max_query_hull_points = 1024;
inline constexpr std::uint32_t max_queries_per_batch = 1'000'000;

// Characters.

inline constexpr double min_character_radius_m = 0.01;
inline constexpr double max_character_radius_m = 100;
inline constexpr double max_character_height_m = 1000;
inline constexpr double min_character_mass_kg = 1e-3;
inline constexpr double max_character_mass_kg = 1e9;
/// 86 degrees. A wall must never count as ground.
inline constexpr double max_character_slope_rad = 1.5;
inline constexpr double max_character_force_n = 1e9;

// Players, the rules' memory, history and matches.

inline constexpr std::size_t max_players = 1024;
/// Of the held part of an input, and again of the part that counts once. Both fit in one message.
inline constexpr std::size_t max_input_bytes = 256;
inline constexpr std::size_t max_memory_bytes = std::size_t{16} << 20;
/// Over a minute at 60 Hz.
inline constexpr std::uint32_t max_history_ticks = 4096;
/// Of the commands of one tick that is not yet confirmed.
inline constexpr std::size_t max_unconfirmed_command_bytes = std::size_t{512} << 20;
inline constexpr std::size_t max_saved_states = 1024;
/// Fits in one UDP packet on any path.
inline constexpr std::size_t max_match_message_bytes = 1200;
/// That one side gives for one peer at a time.
inline constexpr std::size_t max_match_messages = 32;
/// Players and spectators.
inline constexpr std::size_t max_match_peers = 4096;
/// The ceilings of the settings max_lead_ticks, max_scheduled_batches and event_slack_ticks.
inline constexpr std::uint32_t max_lead_ticks = 1'000'000;
inline constexpr std::uint32_t max_scheduled_batches = 1'000'000;
inline constexpr std::uint32_t max_event_slack_ticks = 60;
/// Of one batch in a match, since every peer must receive it before its tick can be confirmed.
inline constexpr std::size_t max_match_batch_bytes = std::size_t{1} << 20;
/// A peer that has not acknowledged this much of the host's log is dropped, and must join again.
inline constexpr std::size_t max_match_log_bytes = std::size_t{16} << 20;
/// Of the confirmed hashes and digests that a host or a client keeps for comparing.
inline constexpr std::size_t max_kept_checks = 4096;
/// Later ones are counted and dropped.
inline constexpr std::size_t max_waiting_desync_reports = 16;
/// Of a client's one-off inputs, each of which waits for a tick of its own.
inline constexpr std::size_t max_waiting_once_inputs = 256;

// Checked buffers, JSON and OBJ.

/// Of tables within tables.
inline constexpr std::uint32_t max_table_depth = 64;
/// With shared parts counted at each use, a buffer's content may be this many times its size.
inline constexpr std::size_t max_buffer_expansion = 8;
inline constexpr std::size_t max_json_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_json_objects = 8'000'000;
/// Of input that an error cites.
inline constexpr std::size_t max_excerpt_characters = 60;
inline constexpr std::size_t max_obj_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_obj_face_corners = 4096;
/// Of corners tested against triangles, to split all the concave faces of one file.
inline constexpr std::uint64_t max_obj_split_tests = 500'000'000;
/// Of the vertices and triangles that one scene takes from files, a file counted at each use.
inline constexpr std::size_t max_scene_mesh_bytes = std::size_t{512} << 20;

// glTF.

/// Of a .gltf or .glb file, and of all the buffers that it names together.
inline constexpr std::size_t max_gltf_bytes = std::size_t{1} << 30;
/// Of the arrays and objects within its JSON.
inline constexpr std::size_t max_gltf_depth = 64;
inline constexpr std::size_t max_gltf_nodes = 1'000'000;
/// Of the vertices, indices and nodes read for all its colliders, a mesh counted at each scale.
inline constexpr std::size_t max_gltf_mesh_items = 64'000'000;
/// Of the collision systems that its filters choose between: one bit of a mask each.
inline constexpr std::size_t max_gltf_collision_systems = 63;
/// A moving mesh with more separate pieces becomes one hull.
inline constexpr std::size_t max_gltf_hulls_per_mesh = 64;

// The viewer and animated exports.

/// Of an HTTP request's line and headers. No request has a body.
inline constexpr std::size_t max_view_request_bytes = 16384;
inline constexpr std::size_t max_view_connections = 64;
/// From connecting to the end of a request.
inline constexpr std::uint32_t max_view_request_ms = 10'000;
/// A window of ticks ends with the one that takes it past either of these.
inline constexpr std::size_t max_view_window_ticks = 240;
inline constexpr std::size_t max_view_window_bytes = std::size_t{4} << 20;
/// Of the states kept for seeking backward in a run.
inline constexpr std::size_t max_view_cache_bytes = std::size_t{256} << 20;
/// Of the poses in an exported .glb.
inline constexpr std::size_t max_glb_animation_bytes = std::size_t{1} << 30;

// Recordings and traces.

/// Of one record's payload, which may be a whole snapshot.
inline constexpr std::size_t max_record_bytes = max_snapshot_bytes;
/// How many times its stored size a compressed record may grow to, so that a small file cannot ask
/// for much memory. A record that would compress further is stored as it is.
inline constexpr std::size_t max_record_expansion = 256;
/// Of a record that shares its compression with those before. Its frame alone is a 256th of this.
inline constexpr std::size_t max_streamed_record_bytes = 4096;
/// Of all the keys and values of a recording's metadata.
inline constexpr std::size_t max_metadata_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_marker_text_bytes = std::size_t{64} << 10;
/// In its search for what is sound after damage, a repair reads a file at most this many times.
inline constexpr std::uint64_t max_salvage_passes = 8;
/// Of the recordings that one repair writes.
inline constexpr std::size_t max_salvaged_parts = 100;
/// Commands wait in memory for their tick's record up to this size, and are then written early.
inline constexpr std::size_t max_held_command_bytes = std::size_t{1} << 20;
/// Over a week of ticks at 60 Hz.
inline constexpr std::size_t max_trace_bytes = std::size_t{1} << 30;
inline constexpr std::size_t max_golden_ignore_bytes = std::size_t{64} << 10;
/// Of each list in the result of `reprise diff`.
inline constexpr std::size_t max_listed_differences = 1'000'000;

// Connections.

/// Of a request or a reply, with its size prefix. Holds the states of two million bodies.
inline constexpr std::size_t max_frame_bytes = std::size_t{256} << 20;
/// Of a connection's first frame, so that a stranger cannot make the server hold much.
inline constexpr std::size_t max_handshake_bytes = 4096;
/// Of the name of a world, a recording or a stored snapshot.
inline constexpr std::size_t max_hosted_name_bytes = 64;
/// Over four hours at 60 Hz.
inline constexpr std::uint32_t max_ticks_per_request = 1'000'000;
inline constexpr std::size_t max_queries_per_request = 100'000;
/// A step request stops after the tick with which its events reach this number.
inline constexpr std::size_t max_events_per_reply = 1'000'000;
inline constexpr std::size_t max_worlds = 1024;
/// Of clients that have shaken hands.
inline constexpr std::size_t max_connections = 2048;
/// Of those that gave the same pass, so that one guest cannot take every place.
inline constexpr std::size_t max_pass_connections = 256;
/// How many more sockets may be open, for handshakes and HTTP. Then the oldest of those is closed.
inline constexpr std::size_t max_extra_sockets = 1024;
/// Of an HTTP request's line and headers. A browser sends every cookie that it has for the host.
inline constexpr std::size_t max_http_head_bytes = 32'768;
/// Of the messages that a C++ client has read and its program has not yet taken with `poll`.
inline constexpr std::size_t max_held_push_bytes = std::size_t{512} << 20;
/// A shorter token could be guessed. A longer one would not fit in the handshake.
inline constexpr std::size_t min_token_bytes = 16;
inline constexpr std::size_t max_token_bytes = 1024;
/// Of the config file, the token's file, a certificate chain or a key.
inline constexpr std::size_t max_config_bytes = std::size_t{1} << 20;
/// Of the log's lines about clients that were refused, so that strangers cannot fill a disk.
inline constexpr std::uint32_t max_refusals_logged_per_s = 20;
/// Of one value in a line of the log.
inline constexpr std::size_t max_log_value_bytes = 512;
/// With this much of its replies unsent, a client's next request waits.
inline constexpr std::size_t max_unsent_bytes = std::size_t{1} << 20;
/// With this much of its requests waiting, a client is not read. While one of its requests holds or
/// awaits a world, the limit is that of a frame.
inline constexpr std::size_t max_backlog_bytes = std::size_t{1} << 20;
/// From connecting to the end of the handshake.
inline constexpr std::uint32_t max_handshake_ms = 10'000;
/// To send the rest of a frame that has begun. The largest frame needs 4.5 MB/s.
inline constexpr std::uint32_t max_frame_ms = 60'000;
/// To read the last replies on a connection that the server is closing.
inline constexpr std::uint32_t max_closing_ms = 2'000;

// Hosted worlds.

/// The most that a hosted world's settings may allow, unless the operator says otherwise.
inline constexpr std::uint32_t max_hosted_bodies = 1'000'000;
inline constexpr std::uint32_t max_hosted_joints = 1'000'000;
inline constexpr std::uint32_t max_hosted_contacts = 1'000'000;
inline constexpr std::uint64_t max_hosted_geometry_bytes = std::uint64_t{4} << 30;
/// Ten seconds at 60 Hz.
inline constexpr std::uint32_t max_hosted_history_ticks = 600;
inline constexpr std::uint32_t max_hosted_states = 64;
/// Of batches of commands that wait for their tick in one match.
inline constexpr std::uint32_t max_hosted_queued_commands = 65'536;
/// How far past the present tick a player's input may be. Ten seconds at 60 Hz.
inline constexpr std::uint32_t max_hosted_input_lead_ticks = 600;
inline constexpr std::size_t max_messages_per_exchange = 256;
/// On one connection, which may also save up a second's worth. More than a pipelining client gets
/// through.
inline constexpr std::uint32_t max_owner_requests_per_s = 2'000'000;
/// The same for a player or a spectator, who needs one or two a tick.
inline constexpr std::uint32_t max_guest_requests_per_s = 10'000;
/// Of a request from a player or a spectator.
inline constexpr std::size_t max_guest_frame_bytes = std::size_t{16} << 20;
/// Of the waiting requests among which the server looks for a Cancel.
inline constexpr std::size_t max_requests_seen_ahead = 4096;
/// Of a request that is served between two ticks: one from a player or a spectator, or to a world
/// in real time. About a millisecond's worth of rays.
inline constexpr std::size_t max_brief_queries = 1024;
/// Of the answers to such a request, before its last.
inline constexpr std::size_t max_brief_answer_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_passes_per_world = 4096;
inline constexpr std::size_t max_subscribed_bodies = 100'000;
/// Of the events, and of the hashes, that one subscription holds for its next update.
inline constexpr std::size_t max_held_events = 16'384;
/// With this much unsent, a client gets no update until it has read.
inline constexpr std::size_t max_unsent_update_bytes = std::size_t{256} << 10;
/// A real-time clock that is further behind gives that time up.
inline constexpr std::uint32_t max_catch_up_ms = 250;
inline constexpr double min_clock_speed = 1e-3;
inline constexpr double max_clock_speed = 1e3;
/// Of the reports that one match writes for one player, or for all its spectators.
inline constexpr std::uint32_t max_desync_reports = 16;

}  // namespace reprise::limits

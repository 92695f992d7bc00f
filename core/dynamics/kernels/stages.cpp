// The solver's stages for one instruction set. The build compiles this file once for each, with
// REPRISE_ISA naming the namespace. `flatten` inlines the kernels' lambdas too.
#include "dynamics/kernels/body_kernel.hpp"
#include "dynamics/kernels/bounce_kernel.hpp"
#include "dynamics/kernels/contact_kernel.hpp"
#include "dynamics/kernels/joint_kernel.hpp"
#include "dynamics/kernels/pose_drive_kernel.hpp"
#include "dynamics/kernels/wheel_kernel.hpp"
#include "math/prefetch.hpp"

namespace reprise::REPRISE_ISA {
namespace {

/// The records of a group with more bodies than this take megabytes, and leave the core's cache.
constexpr Index cached_rows = 4096;

template <auto Kernel>
[[gnu::flatten]] void over_rows(const GroupData& group, Index begin, Index end) {
  for (Index i = begin; i < end; ++i) {
    Kernel(group, RowsFrom{i * width},
           *reinterpret_cast<BodyLanes*>(group.body_memory + i * memory_of<BodyLanes>));
  }
}

template <auto Kernel>
[[gnu::flatten]] void over_pose_drives(const GroupData& group, Index begin, Index end) {
  for (Index i = begin; i < end; ++i) {
    Kernel(group, RowsFrom{i * width},
           *reinterpret_cast<PoseDriveLanes*>(group.drive_memory + i * memory_of<PoseDriveLanes>));
  }
}

/// Out of line, so that the loops over joints and contacts stay as small as they are without it.
template <auto Kernel>
[[gnu::noinline, gnu::flatten]] void take_wheels(const GroupData& group, const Batch& batch,
                                                 WheelLanes& lanes) {
  Kernel(group, batch, lanes);
}

/// Batch `i` of those before `end`. A kernel hops about in its record, which the processor's own
/// fetching cannot follow, so the next record is fetched meanwhile.
template <auto JointKernel, auto ContactKernel, auto WheelKernel>
REPRISE_INLINE void take_batch(const GroupData& group, Index i, Index end) {
  const auto record = [&](Index batch) { return group.batch_memory + group.batches[batch].memory; };
  if (group.rows > cached_rows && i + 2 < end) {
    const auto* last = reinterpret_cast<const char*>(record(i + 2));
    for (const auto* line = reinterpret_cast<const char*>(record(i + 1)); line < last; line += 64)
      __builtin_prefetch(line, 0, 2);
  }
  const Batch batch = group.batches[i];
  if (is_joint(batch.kind)) {
    JointKernel(group, batch, *reinterpret_cast<JointLanes*>(record(i)));
  } else if (is_contact(batch.kind)) {
    ContactKernel(group, batch, *reinterpret_cast<ContactLanes*>(record(i)));
  } else {
    take_wheels<WheelKernel>(group, batch, *reinterpret_cast<WheelLanes*>(record(i)));
  }
}

template <auto JointKernel, auto ContactKernel, auto WheelKernel>
[[gnu::flatten]] void over_batches(const GroupData& group, Index begin, Index end) {
  for (Index i = begin; i < end; ++i)
    take_batch<JointKernel, ContactKernel, WheelKernel>(group, i, end);
}

/// Colouring has scattered a batch's joints and patches, so those of the next are fetched early.
template <auto JointKernel, auto ContactKernel, auto WheelKernel>
[[gnu::flatten]] void over_batches_fetching(const GroupData& group, Index begin, Index end) {
  for (Index i = begin; i < end; ++i) {
    const Batch next = group.batches[min(i + 1, end - 1)];
    for (Index lane = 0; lane < next.count; ++lane) {
      const Constraint& constraint = group.constraints[next.first + lane];
      if (next.kind == ConstraintKind::Wheel) break;
      const void* item =
          is_joint(next.kind) ? static_cast<void*>(constraint.joint) : constraint.patch;
      prefetch_bytes<offsetof(Patch, separation)>(item);
    }
    take_batch<JointKernel, ContactKernel, WheelKernel>(group, i, end);
  }
}

REPRISE_INLINE void skip_joints(const GroupData&, const Batch&, const JointLanes&) {}
REPRISE_INLINE void skip_wheels(const GroupData&, const Batch&, const WheelLanes&) {}

}  // namespace

constexpr Kernels kernels{
    .width = width,
    .body_memory = memory_of<BodyLanes>,
    .drive_memory = memory_of<PoseDriveLanes>,
    .batch_memory = {memory_of<JointLanes>, row_joint_memory, point_joint_memory,
                     memory_of<WheelLanes>, contact_memory(4), contact_memory(3), contact_memory(2),
                     contact_memory(1)},
    .load_bodies = over_rows<load_bodies>,
    .accelerate = over_rows<accelerate>,
    .advance = over_rows<advance>,
    .forget_impulses = over_rows<forget_impulses>,
    .end_bounce = over_rows<end_bounce>,
    .store_bodies = over_rows<store_bodies>,
    .prepare_pose_drives = over_pose_drives<prepare_pose_drives>,
    .warm_start_pose_drives = over_pose_drives<warm_start_pose_drives>,
    .solve_pose_drives = over_pose_drives<solve_pose_drives<false>>,
    .relax_pose_drives = over_pose_drives<solve_pose_drives<true>>,
    .prepare = over_batches_fetching<prepare_joints, prepare_contacts, prepare_wheels>,
    .store_impulses = over_batches_fetching<store_joints, store_contacts, store_wheels>,
    .warm_start = over_batches<warm_start_joints, warm_start_contacts, warm_start_wheels>,
    .solve = over_batches<solve_joints<false>, solve_contacts<false>, solve_wheels<false>>,
    .relax = over_batches<solve_joints<true>, solve_contacts<true>, solve_wheels<true>>,
    .bounce = over_batches<skip_joints, bounce_contacts, skip_wheels>,
};

}  // namespace reprise::REPRISE_ISA

// The solver's stages for one instruction set. The build compiles this file once for each, with
// REPRISE_ISA naming the namespace. `flatten` inlines the kernels' lambdas too.
#include "dynamics/kernels/body_kernel.hpp"
#include "dynamics/kernels/bounce_kernel.hpp"
#include "dynamics/kernels/contact_transfer.hpp"
#include "dynamics/kernels/joint_transfer.hpp"
#include "dynamics/kernels/pose_drive_kernel.hpp"
#include "dynamics/kernels/wheel_kernel.hpp"

namespace reprise::REPRISE_ISA {
namespace {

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

template <auto Kernel>
REPRISE_PHASE void take_wheels(const GroupData& group, const Batch& batch) {
  Kernel(group, batch, record_of<WheelLanes>(group, batch));
}

template <auto JointKernel, auto ContactKernel, auto WheelKernel>
[[gnu::flatten]] void over_batches(const GroupData& group, Index begin, Index end) {
  for (Index i = begin, count = 0; i < end; i += count) {
    const Batch* first = group.batches + i;
    count = min(min(Index(first->run), block_batches), end - i);
    if (is_contact(first->kind)) {
      ContactBlock block(group, first, count);
      ContactKernel(group, block);
    } else if (is_joint(first->kind)) {
      JointBlock block(group, first, count);
      JointKernel(group, block);
    } else {
      for (Index k = 0; k < count; ++k) take_wheels<WheelKernel>(group, first[k]);
    }
  }
}

[[gnu::flatten]] void remeasure(const GroupData& group, Index begin, Index end) {
  JointBlock block;
  for (Index i = begin; i < end; ++i) {
    if (is_joint(group.batches[i].kind)) block.add(group, group.batches[i]);
    if (!block.is_full() && i + 1 < end) continue;
    remeasure_joints(group, block);
    block.clear();
  }
}

/// Calls `Before` while what is to be written is being fetched.
template <auto Before>
REPRISE_INLINE void finish_joints(const GroupData& group, JointBlock& block) {
  for (const JointPass& pass : block) fetch_items<0, 2 * sizeof(Vec3)>(group, *pass.batch);
  Before(group, block);
  store_joints(group, block);
}

template <auto Before>
REPRISE_INLINE void finish_contacts(const GroupData& group, ContactBlock& block) {
  for (const ContactPass& pass : block)
    fetch_items<offsetof(Patch, impulse), offsetof(Patch, separation)>(group, *pass.batch);
  Before(group, block);
  store_contacts(group, block);
}

REPRISE_INLINE void begin_wheels(const GroupData& group, const Batch& batch, WheelLanes& lanes) {
  prepare_wheels(group, batch, lanes);
  warm_start_wheels(group, batch, lanes);
}

REPRISE_INLINE void skip_joints(const GroupData&, JointBlock&) {}
REPRISE_INLINE void skip_contacts(const GroupData&, ContactBlock&) {}
REPRISE_INLINE void skip_wheels(const GroupData&, const Batch&, const WheelLanes&) {}

/// Records follow one another, so each must keep the next aligned.
constexpr bool keeps_alignment(Index memory) {
  return memory * sizeof(QuadPair) % alignof(Wide) == 0;
}
static_assert(keeps_alignment(point_joint_memory) && keeps_alignment(row_joint_memory) &&
              keeps_alignment(contact_memory(1)) && keeps_alignment(contact_memory(2)));
static_assert(width <= 16, "ContactLanes has sixteen bits for the writable lanes");

}  // namespace

constexpr Kernels kernels{
    .width = width,
    .body_memory = memory_of<BodyLanes>,
    .rare_body_memory = memory_of<RareBodyLanes>,
    .drive_memory = memory_of<PoseDriveLanes>,
    .batch_memory = {memory_of<JointLanes>, row_joint_memory, row_joint_memory, point_joint_memory,
                     memory_of<WheelLanes>, contact_memory(4), contact_memory(3), contact_memory(2),
                     contact_memory(1)},
    .rare_contact_memory = memory_of<RareContactLanes>,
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
    .remeasure = remeasure,
    .store_impulses =
        over_batches<finish_joints<skip_joints>, finish_contacts<skip_contacts>, store_wheels>,
    .prepare = over_batches<prepare_joints, prepare_contacts, begin_wheels>,
    .warm_start = over_batches<warm_start_joints, warm_start_contacts, warm_start_wheels>,
    .solve = over_batches<solve_joints<false>, solve_contacts<false>, solve_wheels<false>>,
    .relax = over_batches<solve_joints<true>, solve_contacts<true>, solve_wheels<true>>,
    .bounce = over_batches<skip_joints, bounce_contacts, skip_wheels>,
    .relax_and_store = over_batches<finish_joints<solve_joints<true>>,
                                    finish_contacts<solve_contacts<true>>, skip_wheels>,
};

}  // namespace reprise::REPRISE_ISA

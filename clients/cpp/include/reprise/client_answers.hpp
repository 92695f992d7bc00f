// Which message of wire.fbs answers which operation, and which ones answer none.
#pragma once

#include <utility>

#include "reprise/protocol/wire_generated.h"

namespace reprise {

namespace detail {
protocol::WorldInfoT answer_to(const protocol::CreateWorldT&);
protocol::WorldInfoT answer_to(const protocol::DestroyWorldT&);
protocol::WorldListT answer_to(const protocol::ListWorldsT&);
protocol::StepResultT answer_to(const protocol::StepT&);
protocol::WorldStateT answer_to(const protocol::ReadStateT&);
protocol::SavedSnapshotT answer_to(const protocol::SaveSnapshotT&);
protocol::WorldInfoT answer_to(const protocol::LoadSnapshotT&);
protocol::WorldInfoT answer_to(const protocol::StartRecordingT&);
protocol::WorldInfoT answer_to(const protocol::StopRecordingT&);
protocol::WorldInfoT answer_to(const protocol::ForkWorldT&);
protocol::WorldInfoT answer_to(const protocol::SetClockT&);
protocol::DoneT answer_to(const protocol::CancelT&);
protocol::WorldInfoT answer_to(const protocol::SubscribeT&);
protocol::DoneT answer_to(const protocol::UnsubscribeT&);
protocol::PassT answer_to(const protocol::InviteT&);
protocol::DoneT answer_to(const protocol::RevokeT&);
protocol::WorldInfoT answer_to(const protocol::SetHistoryT&);
protocol::WorldInfoT answer_to(const protocol::RewindT&);
protocol::WorldInfoT answer_to(const protocol::ConfirmT&);
protocol::WorldInfoT answer_to(const protocol::SaveStateT&);
protocol::WorldInfoT answer_to(const protocol::LoadStateT&);
protocol::WorldInfoT answer_to(const protocol::DropStateT&);
protocol::WorldInfoT answer_to(const protocol::StartMatchT&);
protocol::WorldInfoT answer_to(const protocol::EndMatchT&);
protocol::MatchWelcomeT answer_to(const protocol::JoinMatchT&);
protocol::DoneT answer_to(const protocol::ExchangeT&);
protocol::DoneT answer_to(const protocol::ReportStateT&);
protocol::DoneT answer_to(const protocol::EnterMatchT&);
protocol::DoneT answer_to(const protocol::LeaveMatchT&);
protocol::InputReceiptT answer_to(const protocol::SendInputT&);
protocol::DoneT answer_to(const protocol::ScheduleT&);

/// A push bears the id of the request that asked for it, but is not its answer.
constexpr bool is_push(protocol::Outcome outcome) {
  using enum protocol::Outcome;
  return outcome == Progress || outcome == Update || outcome == Notice ||
         outcome == MatchMessages || outcome == MatchNews;
}
}  // namespace detail

/// What the server answers to an operation.
template <class Operation>
using AnswerTo = decltype(detail::answer_to(std::declval<const Operation&>()));

}  // namespace reprise

// Written by scripts/generate from the schemas. Do not edit.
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
protocol::WorldInfoT answer_to(const protocol::ReleaseWorldT&);
protocol::WorldInfoT answer_to(const protocol::MoveToRevisionT&);
protocol::NewMatchT answer_to(const protocol::CreateMatchT&);
protocol::RulesMemoryT answer_to(const protocol::ReadRulesMemoryT&);
protocol::DoneT answer_to(const protocol::AddMarkerT&);
protocol::DoneT answer_to(const protocol::SetMetadataT&);
protocol::MatchResultT answer_to(const protocol::ReadResultT&);
protocol::ResultListT answer_to(const protocol::ListResultsT&);
protocol::DoneT answer_to(const protocol::DeleteResultT&);
protocol::DoneT answer_to(const protocol::SubscribeResultsT&);
protocol::RecordingListT answer_to(const protocol::ListRecordingsT&);
protocol::RecordingPartT answer_to(const protocol::ReadRecordingT&);
protocol::DoneT answer_to(const protocol::DeleteRecordingT&);
protocol::RulesListT answer_to(const protocol::ListRulesT&);
protocol::RulesListT answer_to(const protocol::ReloadRulesT&);
protocol::ServerInfoT answer_to(const protocol::ReadServerT&);
protocol::ServerInfoT answer_to(const protocol::DrainT&);
protocol::MatchMovedT answer_to(const protocol::MoveMatchT&);
protocol::OfferAcceptedT answer_to(const protocol::OfferMatchT&);
protocol::DoneT answer_to(const protocol::CopyRecordingT&);
protocol::DoneT answer_to(const protocol::PrepareMoveT&);
protocol::DoneT answer_to(const protocol::SettleMoveT&);

/// Returns whether a message is a push, which has a request's id but is not that request's reply.
constexpr bool is_push(protocol::Outcome outcome) {
  switch (outcome) {
    case protocol::Outcome::Progress:
    case protocol::Outcome::Update:
    case protocol::Outcome::Notice:
    case protocol::Outcome::MatchMessages:
    case protocol::Outcome::MatchNews:
    case protocol::Outcome::MatchEnded:
      return true;
    default:
      return false;
  }
}
}  // namespace detail

/// The type of the reply that the server sends when a request of type `Operation` succeeds.
template <class Operation>
using AnswerTo = decltype(detail::answer_to(std::declval<const Operation&>()));

}  // namespace reprise

// Written by scripts/generate from the schemas. Do not edit.
#pragma once

#include <string_view>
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

/// The methods of Client that send a request to the server as a whole, and wait for its answer.
template <class Derived>
class ServerCalls {
 public:
  /// Makes a world from a stored level, starts a match in it, and returns the passes of its
  /// players. When that match ends, the server closes its recording, frees its world and keeps its
  /// result.
  protocol::NewMatchT create_match(const protocol::CreateMatchT& request = {}) {
    return static_cast<Derived*>(this)->call({}, request);
  }
  /// Returns the result of a match that has ended. It fails with the code InUse while the match
  /// runs, and says where a match has gone if it was moved to another server.
  protocol::MatchResultT read_result(std::string_view world) {
    protocol::ReadResultT request;
    request.world = world;
    return static_cast<Derived*>(this)->call({}, request);
  }
  /// Lists the stored results in order of their worlds' names.
  protocol::ResultListT list_results(const protocol::ListResultsT& request = {}) {
    return static_cast<Derived*>(this)->call({}, request);
  }
  /// Deletes a stored result, which ends the webhook's attempts to deliver it. Its recordings stay,
  /// and keep their names.
  protocol::DoneT delete_result(std::string_view world) {
    protocol::DeleteResultT request;
    request.world = world;
    return static_cast<Derived*>(this)->call({}, request);
  }
  /// Lists the recordings of the data folder in order of their names.
  protocol::RecordingListT list_recordings(const protocol::ListRecordingsT& request = {}) {
    return static_cast<Derived*>(this)->call({}, request);
  }
  /// Reads a part of a recording's file.
  protocol::RecordingPartT read_recording(const protocol::ReadRecordingT& request = {}) {
    return static_cast<Derived*>(this)->call({}, request);
  }
  /// Deletes a recording. One that belongs to the run of a world that is still being recorded is
  /// refused.
  protocol::DoneT delete_recording(std::string_view name) {
    protocol::DeleteRecordingT request;
    request.name = name;
    return static_cast<Derived*>(this)->call({}, request);
  }
  /// Lists the rules that new matches can use.
  protocol::RulesListT list_rules() {
    return static_cast<Derived*>(this)->call({}, protocol::ListRulesT{});
  }
  /// Has the server look again at the files and folders that its operator gave with `--rules`, as
  /// SIGHUP does. Running matches keep the rules that they have.
  protocol::RulesListT reload_rules() {
    return static_cast<Derived*>(this)->call({}, protocol::ReloadRulesT{});
  }
  /// Describes the server's room for matches.
  protocol::ServerInfoT read_server() {
    return static_cast<Derived*>(this)->call({}, protocol::ReadServerT{});
  }
  /// Makes the server refuse new matches, and may hand its running ones to another server. The
  /// request returns at once, and ReadServer tells how many matches are left.
  protocol::ServerInfoT drain(const protocol::DrainT& request = {}) {
    return static_cast<Derived*>(this)->call({}, request);
  }

 private:
  ServerCalls() = default;
  friend Derived;
};
}  // namespace detail

/// The type of the reply that the server sends when a request of type `Operation` succeeds.
template <class Operation>
using AnswerTo = decltype(detail::answer_to(std::declval<const Operation&>()));

}  // namespace reprise

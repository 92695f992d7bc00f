#include "tool/checks/golden_report.hpp"

#include <fmt/format.h>

#include "reprise/protocol/text.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/facts.hpp"

namespace reprise::cli {
namespace {

/// Fit for an attribute or for text. Takes any bytes.
std::string xml_text(std::string_view bytes) {
  const std::string text = printable(bytes);
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // U+FFFE and U+FFFF are UTF-8, but XML has no way to write them.
    if (text.compare(i, 3, "\xef\xbf\xbe") == 0 || text.compare(i, 3, "\xef\xbf\xbf") == 0) {
      out += "&#xfffd;";
      i += 2;
    } else if (std::string_view("<>&\"'").find(text[i]) != std::string_view::npos) {
      out += fmt::format("&#{};", int{text[i]});
    } else {
      out += text[i];
    }
  }
  return out;
}

bool is_junit_error(const GoldenResult& result) { return result.result == "error"; }

std::string junit_case(const std::string& suite, const GoldenResult& result) {
  const GoldenCase& subject = result.subject;
  std::string details;
  if (result.status != ExitStatus::Done) {
    details = fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{2}</{0}>\n",
                          is_junit_error(result) ? "error" : "failure", result.result,
                          xml_text(result.message));
  }
  std::string output = xml_text(result.notice);
  // GitLab and Jenkins link a file that is named in this way.
  if (result.recording) {
    output += fmt::format("\n[[ATTACHMENT|{}]]\n", xml_text(result.recording->string()));
  }
  if (!output.empty()) details += "      <system-out>" + output + "</system-out>\n";
  return fmt::format(
      "    <testcase classname=\"{}\" name=\"{}\" file=\"{}\" time=\"{:.3f}\">\n{}    "
      "</testcase>\n",
      suite, xml_text(subject.name),
      xml_text((subject.input.empty() ? subject.trace : subject.input).string()), result.seconds,
      details);
}

}  // namespace

std::string golden_text(const GoldenResult& result) {
  const std::string name = printable(result.subject.name);
  std::string text = result.notice.empty() ? "" : fmt::format("{}: {}\n", name, result.notice);
  // The cause of bad input goes to standard error.
  text += fmt::format("{}: {}{}\n", name, result.status == ExitStatus::Done ? "" : "FAILED, ",
                      result.status == ExitStatus::BadInput ? result.result : result.message);
  if (result.recording) text += fmt::format("  this run is in {}\n", shown(*result.recording));
  return text;
}

std::string golden_json(const GoldenResult& result) {
  Facts facts;
  facts.add_text("name", result.subject.name);
  if (!result.subject.input.empty()) facts.add_text("scene", result.subject.input.string());
  facts.add_text("trace", result.subject.trace.string());
  if (!result.notice.empty()) facts.add_text("notice", result.notice);
  facts.add_text("result", result.result);
  facts.add_count("ticks_matched", result.ticks_matched);
  if (result.diverged_tick) facts.add_count("diverged_tick", *result.diverged_tick);
  facts.add_text("message", result.message);
  if (result.recording) facts.add_text("recording", result.recording->string());
  return facts.format(true);
}

std::string golden_junit(const std::filesystem::path& folder,
                         std::span<const GoldenResult> results) {
  const std::string suite = xml_text(folder.string());
  std::string cases;
  std::size_t failures = 0, errors = 0;
  double seconds = 0;
  for (const GoldenResult& result : results) {
    cases += junit_case(suite, result);
    if (result.status != ExitStatus::Done) ++(is_junit_error(result) ? errors : failures);
    seconds += result.seconds;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
      "  <testsuite name=\"{1}\" {0}>\n{2}  </testsuite>\n</testsuites>\n",
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", results.size(), failures,
                  errors, seconds),
      suite, cases);
}

}  // namespace reprise::cli

#include <fmt/format.h>

#include "reprise/protocol/text.hpp"
#include "tool/checks/golden.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/result_fields.hpp"

namespace reprise::cli {
namespace {

/// Escapes any bytes for use in an XML attribute or text.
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
  const GoldenCase& golden_case = result.golden_case;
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
      suite, xml_text(golden_case.name),
      xml_text((golden_case.input.empty() ? golden_case.trace : golden_case.input).string()),
      result.seconds, details);
}

}  // namespace

std::string golden_text(const GoldenResult& result) {
  const std::string name = printable(result.golden_case.name);
  std::string text = result.notice.empty() ? "" : fmt::format("{}: {}\n", name, result.notice);
  // The cause of bad input goes to standard error.
  text += fmt::format("{}: {}{}\n", name, result.status == ExitStatus::Done ? "" : "FAILED, ",
                      result.status == ExitStatus::BadInput ? result.result : result.message);
  if (result.recording)
    text += fmt::format("  this run is in {}\n", printable_path(*result.recording));
  return text;
}

std::string golden_json(const GoldenResult& result) {
  ResultFields fields;
  fields.add_text("name", result.golden_case.name);
  if (!result.golden_case.input.empty())
    fields.add_text("scene", result.golden_case.input.string());
  fields.add_text("trace", result.golden_case.trace.string());
  if (!result.notice.empty()) fields.add_text("notice", result.notice);
  if (result.revision) fields.add_count("simulation_revision", *result.revision);
  fields.add_text("result", result.result);
  fields.add_count("ticks_matched", result.ticks_matched);
  if (result.diverged_tick) fields.add_count("diverged_tick", *result.diverged_tick);
  fields.add_text("message", result.message);
  if (result.recording) fields.add_text("recording", result.recording->string());
  return fields.format(true);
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

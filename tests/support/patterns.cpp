#include "support/patterns.h"

#include <algorithm>
#include <map>
#include <vector>

#include <regex.h>

#include "util/format.h"

namespace nirvana::file_tests {
namespace {

using Bindings = std::map<std::string, std::string, std::less<>>;

class Pattern {
 public:
  Pattern(std::string_view text, const Bindings& bound) {
    std::string expression;
    while (!text.empty()) expression += take_part(text, bound);
    is_valid_ = regcomp(&compiled_, expression.c_str(), REG_EXTENDED) == 0;
  }
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern() {
    if (is_valid_) regfree(&compiled_);
  }

  bool is_valid() const { return is_valid_; }

  /// Adds the names that it binds, if it matches and is given a place for them.
  bool matches(const std::string& line, Bindings* bound = nullptr) const {
    std::vector<regmatch_t> found(groups_.size() + 1);
    if (regexec(&compiled_, line.c_str(), found.size(), found.data(), 0) != 0) return false;
    for (size_t i = 0; bound && i < groups_.size(); ++i) {
      const regmatch_t& group = found[i + 1];
      if (groups_[i].empty()) continue;
      bound->emplace(groups_[i], line.substr(group.rm_so, group.rm_eo - group.rm_so));
    }
    return true;
  }

 private:
  /// The text between a pair of doubled brackets, if one starts here.
  static std::optional<std::string_view> take_enclosed(std::string_view& text, char open,
                                                       char close) {
    const bool opens = text.size() > 2 && text[0] == open && text[1] == open && text[2] != open;
    const size_t end = opens ? text.find(std::string(2, close)) : text.npos;
    if (end == text.npos) return std::nullopt;
    const std::string_view inside = text.substr(2, end - 2);
    text.remove_prefix(end + 2);
    return inside;
  }

  std::string take_part(std::string_view& text, const Bindings& bound) {
    if (const auto name = take_enclosed(text, '[', ']')) return use_name(*name, bound);
    if (const auto raw = take_enclosed(text, '{', '}')) {
      groups_.emplace_back();
      for (size_t i = 0; i < raw->size(); ++i) {
        if ((*raw)[i] == '(') groups_.emplace_back();
        i += (*raw)[i] == '\\';
      }
      return format("({})", *raw);
    }
    const char c = text[0];
    text.remove_prefix(c == ' ' ? std::min(text.find_first_not_of(' '), text.size()) : 1);
    if (c == ' ') return " +";
    const bool is_special = std::string_view("\\^$.|?*+()[{").find(c) != std::string_view::npos;
    return is_special ? std::string{'\\', c} : std::string{c};
  }

  std::string use_name(std::string_view name, const Bindings& bound) {
    if (const auto found = bound.find(name); found != bound.end()) return found->second + "\\b";
    const auto earlier = std::find(groups_.begin(), groups_.end(), name);
    if (earlier != groups_.end()) return format("\\{}\\b", earlier - groups_.begin() + 1);
    groups_.emplace_back(name);
    return "(\\w+)\\b";
  }

  regex_t compiled_{};
  bool is_valid_ = false;
  /// The name that each group binds, if any.
  std::vector<std::string> groups_;
};

class Matcher {
 public:
  explicit Matcher(std::string_view output) {
    while (!output.empty()) {
      const size_t end = std::min(output.find('\n'), output.size() - 1);
      lines_.emplace_back(output.substr(0, end + (output[end] != '\n')));
      output.remove_prefix(end + 1);
    }
  }

  std::optional<Mismatch> match(std::span<const Check> checks) {
    for (const Check& check : checks) {
      if (check.pattern.empty() || !Pattern(check.pattern, bound_).is_valid()) {
        return Mismatch{check.line, "the pattern is not well formed"};
      }
      if (check.kind == Check::Kind::absent) {
        absent_.push_back(&check);
      } else if (auto bad = check.kind == Check::Kind::count ? count(check) : advance(check)) {
        return bad;
      }
    }
    return pass_over(lines_.size());
  }

 private:
  std::optional<Mismatch> advance(const Check& check) {
    const Pattern pattern(check.pattern, bound_);
    const bool is_next = check.kind == Check::Kind::next;
    const size_t end = is_next ? std::min(next_ + 1, lines_.size()) : lines_.size();
    for (size_t i = next_; i < end; ++i) {
      if (pattern.matches(lines_[i], &bound_)) return pass_over(i);
    }
    return Mismatch{check.line, format("'{}' is not {} line {} of the output", check.pattern,
                                       is_next ? "on" : "on or after", next_ + 1)};
  }

  std::optional<Mismatch> count(const Check& check) const {
    size_t digits = 0;
    const auto expected = std::stol(check.pattern, &digits);
    const Pattern pattern(std::string_view(check.pattern).substr(digits + 1), bound_);
    const auto found = std::count_if(lines_.begin(), lines_.end(), [&](const std::string& line) {
      return pattern.matches(line);
    });
    if (found == expected) return std::nullopt;
    return Mismatch{check.line, format("expected '{}', but {} lines match", check.pattern, found)};
  }

  /// Goes past the line `matched`. Those before it must hold nothing that is to be absent.
  std::optional<Mismatch> pass_over(size_t matched) {
    for (const Check* check : absent_) {
      const Pattern pattern(check->pattern, bound_);
      for (size_t i = next_; i < matched; ++i) {
        if (!pattern.matches(lines_[i])) continue;
        return Mismatch{check->line,
                        format("'{}' is on line {} of the output", check->pattern, i + 1)};
      }
    }
    absent_.clear();
    next_ = matched + 1;
    return std::nullopt;
  }

  std::vector<std::string> lines_;
  size_t next_ = 0;
  Bindings bound_;
  std::vector<const Check*> absent_;
};

}  // namespace

std::optional<Mismatch> match(std::span<const Check> checks, std::string_view output) {
  return Matcher(output).match(checks);
}

}  // namespace nirvana::file_tests

// The validator's finding as a message, which shows the instruction as the printer does.
#include "nir/text/listing.h"
#include "nir/text/spelling.h"
#include "nir/validate/violation.h"
#include "nirvana/validate.h"
#include "util/error.h"

namespace nirvana {

void validate(const Shader& shader, std::string_view step) {
  const std::optional<Violation> found = find_violation(shader);
  if (!found) return;
  std::string place;
  if (found->function) place += "\n  in the function " + text::quoted(found->function->name());
  if (found->variable) place += "\n  at the variable " + text::quoted(found->variable->name());
  if (found->branch) place += "\n  at an if";
  if (found->instr) place += "\n  at " + Listing(shader).line_of(*found->instr);
  fail(ErrorKind::internal, "the NIR{}{} breaks a rule: {}{}", step.empty() ? "" : " after ", step,
       found->rule, place);
}

}  // namespace nirvana

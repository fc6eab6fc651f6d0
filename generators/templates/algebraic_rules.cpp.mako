<%!
import algebraic
import algebraic_lowerings
from algebraic_terms import ALU_OPS, RULES

def joined(enum, flags):
    return " | ".join(f"{enum}::{flag}" for flag in flags or ["none"])
%>
<%
terms = []

def place(rule, expression):
    first = len(terms)
    terms.extend((rule, term) for term in expression.walk())
    return first

entries = []
starts = []
wanted = []
for op in ALU_OPS:
    starts.append(len(entries))
    wanted.append([0, 0])
    for rule in (rule for rule in RULES if rule.pattern.text == op.name):
        replacement = place(rule, rule.replacement)
        entries += [(rule, rule.signature(p), place(rule, p), replacement) for p in rule.patterns()]
        for pattern in rule.patterns():
            for field, bits in enumerate(rule.wanted_sources(pattern)):
                wanted[-1][field] |= bits
%>
#include <limits>

#include "nir/passes/optimize/algebraic.h"

namespace nirvana {
namespace {

static_assert(${max(len(rule.variables) for rule in RULES)} <= Term::kMaxVariables);
static_assert(${max(len(rule.classes) for rule in RULES)} < Term::kMaxWidthClasses);

constexpr float kInfinity = std::numeric_limits<float>::infinity();

constexpr Term kTerms[] = {
% for rule, term in terms:
    {Term::Kind::${term.kind}, ${term.width.root.allowed}, ${rule.width_class(term)}, \
${rule.variables.index(term.text) if term.text in rule.variables else 0}, \
Op::${term.text if term.operands else "mov"}, ${str(term.is_used_once).lower()}, \
${term.text if term.kind in ("integer", "real") else 0}},
% endfor
};

constexpr AlgebraicRule kRules[] = {
% for rule, (mask, signature), pattern, replacement in entries:
    {${hex(mask)}, ${hex(signature)}, kTerms + ${pattern}, kTerms + ${replacement}, "${rule.text}",
     ${joined("MathFlags", rule.breaks)}, ${joined("FloatControls", rule.breaks_modes)}, \
 ${str(rule.is_approximate).lower()}},
% endfor
};

constexpr uint16_t kFirstRuleOfOp[] = {${", ".join(map(str, starts))}, ${len(entries)}};

}  // namespace

const SourceSummary kWantedSources[kOpCount] = {
% for operations, others in wanted:
    {${hex(operations)}, ${hex(others)}},
% endfor
};

std::span<const AlgebraicRule> algebraic_rules(Op op) {
  if (is_declared(op)) return {};
  const auto number = static_cast<unsigned>(op);
  return {kRules + kFirstRuleOfOp[number], kRules + kFirstRuleOfOp[number + 1]};
}

}  // namespace nirvana

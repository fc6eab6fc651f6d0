#pragma once

#include "nirvana/shader.h"

namespace nirvana {

/// Replaces a loop's continues, or its breaks, by nesting, where one ends a branch and the list
/// around that if ends in the same way:
///
///     if (c) { A; continue }             if (c) { A } else { B }
///     B                           =>     continue
///     continue
///
/// The end of the loop's body counts as a continue. The same invocations run B together as before,
/// and meet again at the same place. Returns whether any jump has gone. Cursors inside the loop are
/// lost, and the time depends on the loop's own blocks alone.
bool merge_jumps(Loop& loop, JumpKind kind);

/// As merge_jumps for continues, but also for one that lies deeper. It first leaves the ifs around
/// it as a boolean:
///
///     if (a) {                           if (a) {
///       if (b) { continue }       =>       if (b) { } else { A }
///       A                                }
///     }                                  if (a && b) { continue }
///
/// Returns whether it did that, which may leave uses that their definitions do not dominate.
bool merge_nested_continues(Loop& loop);

/// The rule of opt_loop: turns continues into nested ifs, and in a loop of one trip also breaks.
bool simplify_jumps(Loop& loop);

}  // namespace nirvana

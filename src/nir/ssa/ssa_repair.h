// The passes that change or restore dominance. The translator calls them too.
#pragma once

#include "nirvana/shader.h"

namespace nirvana {

/// Removes a loop's continue region. Requires complete phis in the loop and after it.
///
/// Continues first become nested ifs where they can. A region that is empty or unreachable is then
/// dropped, and one with a single way in moves there. Any other moves to the loop's head, behind a
/// flag that skips it on the first trip. Returns whether there may now be uses that their
/// definitions do not dominate: call repair_ssa.
/// Cursors inside the loop are lost, and its time depends on the loop's own blocks alone.
bool lower_continue_construct(Loop& loop);

/// Lowers the continue region of each loop, and repairs the function if that is needed.
bool lower_continue_constructs(Function& function);

/// Makes each use one that its definition dominates, through phis that are undefined on the paths
/// that skip the definition. A deref is made again at its use instead, so that no phi hides its
/// variable. Keeps control flow.
bool repair_ssa(Function& function);

/// Gives each block its own copy of the deref chains that it uses. Keeps control flow.
bool rematerialize_derefs_in_use_blocks(Function& function);

}  // namespace nirvana

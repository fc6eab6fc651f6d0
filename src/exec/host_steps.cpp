// What a shader asks of the host: to print, and the time.

#include <chrono>

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/print_format.h"
#include "exec/steps.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

/// The closure of a print. Its sources are the words of its arguments.
struct Print {
  void operator()(Batch& batch, const Step& step) const {
    if (!batch.options.report) return;
    std::string& printed = batch.options.report->printed;
    std::vector<PrintArgument> arguments(shapes.size());
    for (const uint32_t lane : batch.writers()) {
      if (printed.size() >= kMaxTraceBytes) return;
      for (uint32_t i = 0, word = 0; i < shapes.size(); ++i) {
        arguments[i] = {shapes[i].bits, shapes[i].components};
        for (uint32_t c = 0; c < shapes[i].components; ++c, word += words_for(shapes[i].bits)) {
          arguments[i].components[c] = batch.read(step, word, shapes[i].bits, lane);
        }
      }
      const std::string message = format_print(text, arguments);
      printed += message;
      if (is_line && !message.ends_with('\n')) printed += '\n';
      if (printed.size() >= kMaxTraceBytes)
        printed += "\nThe output ends here, at its size limit.\n";
    }
  }

  std::string_view text;
  std::span<const Shape> shapes;
  /// A debug print is a message by itself, where a kernel's is a piece of a stream.
  bool is_line;
};

void compile_print(Compiler& compiler, const Intrinsic& intrinsic) {
  const Pointer packed = compiler.pointers()[intrinsic.deref()];
  if (!packed.type->is_struct()) fail(ErrorKind::invalid, "the arguments of printf are no struct");
  Regs words;
  std::vector<Shape> shapes;
  for (uint32_t i = 0; i < packed.type->length(); ++i) {
    const Pointer argument = compiler.pointers().to_child(packed, i);
    append(words, load_value(compiler, argument));
    shapes.push_back(argument.type->shape());
  }
  // As in Mesa, formats are numbered from one.
  const std::span<const PrintfFormat> formats = compiler.shader().printf_formats();
  if (intrinsic.fmt_idx() == 0 || intrinsic.fmt_idx() > formats.size()) {
    fail(ErrorKind::invalid, "the shader has no format {} for printf", intrinsic.fmt_idx());
  }
  const PrintfFormat& format = formats[intrinsic.fmt_idx() - 1];
  compiler.emit({}, words,
                Print{compiler.arena().copy(format.text),
                      compiler.arena().copy(std::span<const Shape>(shapes)),
                      compiler.shader().stage() != Stage::kernel});
  compiler.note_print();
  compiler.define(intrinsic.def(), {});  // Zero is success.
}

/// One clock serves the subgroup and the device. It counts nanoseconds.
void compile_clock(Compiler& compiler, const Intrinsic& intrinsic) {
  compiler.emit(compiler.define(intrinsic.def()), {}, [](Batch& batch, const Step& step) {
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    batch.set_uniform(step, 0, static_cast<uint32_t>(now.count()));
    batch.set_uniform(step, 1, static_cast<uint32_t>(now.count() >> 32));
  });
}

}  // namespace

bool compile_host_intrinsic(Compiler& compiler, const Intrinsic& intrinsic) {
  switch (intrinsic.op()) {
    case IntrinsicOp::printf: compile_print(compiler, intrinsic); return true;
    case IntrinsicOp::shader_clock: compile_clock(compiler, intrinsic); return true;
    default: return false;
  }
}

}  // namespace nirvana::exec

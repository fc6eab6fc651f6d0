#include "spirv/reader/module/function_scan.h"

namespace nirvana::spirv {
namespace {

bool is_branch(spv::Op opcode) {
  return opcode == spv::Op::Branch || opcode == spv::Op::BranchConditional ||
         opcode == spv::Op::Switch;
}

class Scanner {
 public:
  Scanner(Translator& t, const uint32_t* at)
      : t_(t), at_(at), end_(t.words().data() + t.words().size()) {}

  /// Returns null at the module's end.
  SpirvFunction* next_function() {
    skip_debug_information();
    if (at_ == end_) return nullptr;
    const uint32_t* begin = at_;
    const op::Head head = t_.read_head(advance());
    if (head.opcode != spv::Op::Function) t_.refuse_place(begin);
    auto* function =
        t_.scratch().make<SpirvFunction>(SpirvFunction{{SpirvFunction::kTag}, begin, head.result});
    t_.ids().define(function->id, function);

    for (;;) {
      skip_debug_information();
      const uint32_t* at = advance();
      const op::Head in = t_.read_head(at);
      if (in.opcode == spv::Op::FunctionEnd) return function;
      if (in.opcode == spv::Op::Label) {
        scan_block(*function, in.result);
      } else if (function->entry ? !is_spare_terminator(in)
                                 : in.opcode != spv::Op::FunctionParameter) {
        t_.refuse_place(at);
      }
    }
  }

 private:
  /// Whether the instruction is a terminator right after one that leaves the function. That is
  /// invalid, but it can never run. Old versions of glslang put one after OpEmitMeshTasksEXT.
  bool is_spare_terminator(const op::Head& in) const {
    const bool has_left = handling_of(opcode_at(last_block_->terminator)).place == Place::exit;
    return has_left && (in.opcode == spv::Op::Return || in.opcode == spv::Op::Unreachable ||
                        in.opcode == spv::Op::Branch);
  }

  const uint32_t* advance() {
    require(at_ != end_, "the module is cut short inside a function");
    const uint32_t* taken = at_;
    at_ = t_.skip(at_, end_);
    return taken;
  }

  /// Debug information outside a block describes no code.
  void skip_debug_information() {
    while (at_ != end_) {
      const spv::Op opcode = opcode_at(at_);
      if (opcode == spv::Op::ExtInst || opcode == spv::Op::ExtInstWithForwardRefsKHR) {
        const auto& set = t_.ids().get<InstructionSet>(t_.read<op::ExtInst>(advance()).set,
                                                       "is not an instruction set");
        require(!set.is_semantic, "the instruction must be in a block");
      } else if (opcode == spv::Op::Line || opcode == spv::Op::NoLine || opcode == spv::Op::Nop) {
        advance();
      } else {
        return;
      }
    }
  }

  /// A quick way past most of a block: the opcodes below OpPhi neither end a block nor need to be
  /// counted, but for the three that frame a function. An instruction that is cut short stops it
  /// too.
  void skip_plain_instructions() {
    const uint32_t* at = at_;
    for (size_t left = end_ - at; left != 0;) {
      const size_t length = length_at(at);
      const spv::Op opcode = opcode_at(at);
      if (opcode >= spv::Op::Phi || (opcode >= spv::Op::Function && opcode <= spv::Op::FunctionEnd))
        break;
      if (length - 1 >= left) break;
      at += length;
      left -= length;
    }
    at_ = at;
  }

  void scan_block(SpirvFunction& function, Id label) {
    auto& block = *t_.scratch().make<BasicBlock>(BasicBlock{{BasicBlock::kTag}});
    t_.ids().define(label, &block);
    block.index = function.block_count++;
    block.function = &function;
    block.begin = at_;
    if (function.entry) {
      last_block_->next = &block;
    } else {
      function.entry = &block;
    }
    last_block_ = &block;

    while (!block.terminator) {
      skip_plain_instructions();
      const uint32_t* at = advance();
      const spv::Op opcode = opcode_at(at);
      const Place place = handling_of(opcode).place;
      if (place != Place::structure && place != Place::exit) {
        block.phi_count += opcode == spv::Op::Phi;
      } else if (opcode == spv::Op::SelectionMerge || opcode == spv::Op::LoopMerge) {
        block.merge_instruction = at;
      } else if (place == Place::exit || is_branch(opcode)) {
        block.terminator = at;
      } else {
        t_.point_errors_at(at);
        invalid("the block before it has no terminator");
      }
    }
  }

  Translator& t_;
  const uint32_t* at_;
  const uint32_t* end_;
  BasicBlock* last_block_ = nullptr;
};

}  // namespace

void scan_functions(Translator& t, const uint32_t* first, ArenaVector<SpirvFunction*>& functions) {
  Scanner scanner(t, first);
  while (SpirvFunction* function = scanner.next_function()) functions.push_back(function);
}

SpirvFunction& scan_function(Translator& t, const uint32_t* at) {
  return *Scanner(t, at).next_function();
}

}  // namespace nirvana::spirv

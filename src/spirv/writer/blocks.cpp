#include "spirv/writer/blocks.h"

namespace nirvana::spirv::writer {

Blocks::Blocks(const Shader& shader, Module& module, Values& values, Section& code, Id entry)
    : shader_(shader),
      module_(module),
      values_(values),
      code_(code),
      label_(entry),
      region_(values.open_region()) {}

void Blocks::begin(Id label) {
  code_.add(spv::Op::Label, label);
  label_ = label;
  is_reachable_ = true;
  location_ = LocationId::none;
  values_.close_region(region_);
  region_ = values_.open_region();
}

void Blocks::add_unreachable(Id label) {
  begin(label);
  exit(spv::Op::Unreachable);
}

void Blocks::exit(spv::Op opcode, Words operands) {
  leave_header();
  code_.add_list(opcode, {}, operands);
  is_reachable_ = false;
}

void Blocks::make_header(Id merge, Id continue_target, spv::LoopControl control, size_t* position) {
  loop_merge_ = {true, merge, continue_target, control, position};
}

void Blocks::write_loop_merge() {
  code_.add(spv::Op::LoopMerge, loop_merge_.merge, loop_merge_.continue_target,
            loop_merge_.control);
  *loop_merge_.position = code_.size() - 2;
  loop_merge_.is_due = false;
}

void Blocks::leave_header() {
  if (!loop_merge_.is_due) return;
  const Id next = module_.new_id();
  branch(spv::Op::Branch, next);
  begin(next);
}

Id Blocks::begin_guard(Id condition) {
  leave_header();
  const Id guarded = module_.new_id();
  const Id merge = module_.new_id();
  code_.add(spv::Op::SelectionMerge, merge, spv::SelectionControl::None);
  branch(spv::Op::BranchConditional, condition, guarded, merge);
  begin(guarded);
  return merge;
}

void Blocks::end_guard(Id merge) {
  if (is_reachable_) branch(spv::Op::Branch, merge);
  begin(merge);
}

void Blocks::write_location(LocationId location) {
  location_ = location;
  if (location == LocationId::none) return code_.add(spv::Op::NoLine);
  const SourceLocation& place = shader_.source_location(location);
  File* file = std::ranges::find_if(
      files_, [&](const File& known) { return known.id != 0 && known.name == place.file; });
  if (file == std::end(files_)) {
    file = &files_[file_count_++ % std::size(files_)];
    *file = {place.file, module_.string(place.file)};
  }
  code_.add(spv::Op::Line, file->id, place.line, place.column);
}

}  // namespace nirvana::spirv::writer

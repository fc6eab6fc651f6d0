#include "nir-run/runner.h"

#include <algorithm>
#include <list>
#include <set>

#include "exec/graphics/draw.h"
#include "nir-run/draws.h"
#include "nir-run/expectations.h"
#include "nir-run/kernel_launch.h"
#include "nirvana/spirv_writer.h"
#include "nirvana/text.h"

namespace nirvana::script {
namespace {

Stage nir_stage(ShaderStage stage) {
  constexpr Stage kStages[] = {Stage::vertex, Stage::fragment, Stage::compute};
  return kStages[static_cast<unsigned>(stage)];
}

/// A pipeline, ready to run.
struct LoadedPipeline {
  std::vector<exec::Program> programs;
  exec::Resources resources;
  std::list<exec::ImageView> images;  ///< What the resources point to.
  std::vector<std::byte> arguments;
  ClearValues clear_values;
};

class Runner {
 public:
  Runner(Script& script, const Settings& settings, SpirvSource& source)
      : script_(script), settings_(settings), source_(source), loaded_(script.pipelines.size()) {}

  std::vector<std::string> run() {
    for (size_t i = 0; i < loaded_.size(); ++i) load(script_.pipelines[i], loaded_[i]);
    for (const CommandGroup& group : script_.groups) {
      for (uint32_t pass = 0; pass < group.repeat_count; ++pass) {
        for (const Command& command : group.commands) execute(command);
      }
    }
    return std::move(failures_);
  }

 private:
  /// Calls `step(attached, i)` for each shader of a pipeline, and says which one an error is from.
  template <typename Step>
  void for_each_shader(const Pipeline& pipeline, Step step) const {
    for (size_t i = 0; i < pipeline.shaders.size(); ++i) {
      const Shader& shader = script_.shaders[pipeline.shaders[i].shader];
      try {
        step(pipeline.shaders[i], i);
      } catch (const Error& error) {
        if (settings_.selection) throw;
        rethrow_at_line(shader.line,
                        Error(error.kind(), format("shader {}: {}", shader.name, error.what())));
      }
    }
  }

  void load(const Pipeline& pipeline, LoadedPipeline& loaded) {
    std::vector<std::unique_ptr<nirvana::Shader>> stages;
    for_each_shader(pipeline, [&](const AttachedShader& attached, size_t) {
      stages.push_back(compile(script_.shaders[attached.shader], attached, pipeline));
    });
    if (settings_.links && stages.size() == 2) {
      const bool is_reversed = stages[0]->stage() == Stage::fragment;
      if (is_reversed) std::swap(stages[0], stages[1]);
      settings_.passes.link(stages);
      if (is_reversed) std::swap(stages[0], stages[1]);
    }
    for_each_shader(pipeline, [&](const AttachedShader& attached, size_t i) {
      std::unique_ptr<nirvana::Shader>& nir = stages[i];
      settings_.passes.run(*nir);
      if (settings_.through_spirv) nir = read_back(*nir);
      exec::CompileOptions options = settings_.program;
      options.subgroup_size = attached.subgroup_size.value_or(options.subgroup_size);
      const std::vector<uint32_t> locals = add_local_memory(*nir, pipeline);
      const exec::Program& program = loaded.programs.emplace_back(*nir, options);
      loaded.arguments = pack_arguments(program, script_, pipeline, locals, loaded.resources);
    });
    for (const Binding& binding : pipeline.bindings) {
      auto& descriptors = loaded.resources.bindings[{binding.set, binding.binding}];
      for (const Descriptor& descriptor : binding.descriptors) {
        descriptors.push_back(resolve(descriptor, loaded));
      }
    }
    if (pipeline.push_constants) {
      loaded.resources.push_constants = script_.buffers[*pipeline.push_constants].bytes;
    } else {
      loaded.resources.push_constants =
          pipeline.arguments.empty() ? pipeline.pushed_bytes : loaded.arguments;
    }
  }

  /// The executor would read zeros through a missing one, which hides the mistake.
  const LoadedPipeline& with_all_bindings(size_t pipeline) const {
    const LoadedPipeline& loaded = loaded_[pipeline];
    for (const exec::Program& program : loaded.programs) {
      if (program.uses_push_constants() && loaded.resources.push_constants.empty()) {
        fail(ErrorKind::invalid, "a shader uses push constants, and none are {}",
             settings_.selection ? "given with --push" : "bound");
      }
      for (const exec::BindingPoint point : program.bindings()) {
        if (loaded.resources.bindings.contains(point)) continue;
        fail(ErrorKind::invalid, "a shader uses set {}, binding {}, where nothing is bound{}",
             point.set, point.binding, settings_.selection ? " with --buffer" : "");
      }
    }
    return loaded;
  }

  std::unique_ptr<nirvana::Shader> compile(const Shader& shader, const AttachedShader& attached,
                                           const Pipeline& pipeline) {
    std::unique_ptr<nirvana::Shader> nir =
        shader.language == ShaderLanguage::nir ? parse(shader.source) : translate(shader, attached);
    const bool is_lone_kernel = settings_.selection && nir->stage() == Stage::kernel;
    if (nir->stage() != nir_stage(attached.stage) && !is_lone_kernel) {
      fail(ErrorKind::invalid, "its stage is {}{}", name_of(nir->stage()),
           settings_.selection ? ", and only a compute shader or a kernel runs without a script"
                               : "");
    }
    prepare_kernel(*nir, pipeline);
    for (const std::string& pass : attached.nir_passes) PassOptions{.passes = pass}.run(*nir);
    return nir;
  }

  std::unique_ptr<nirvana::Shader> read_back(const nirvana::Shader& nir) const {
    const std::vector<uint32_t> words = spirv::write(nir, {.names = true});
    if (settings_.inspect_written) settings_.inspect_written(words);
    const TranslateOptions& first = settings_.translation;
    return TranslateOptions{.source_locations = first.source_locations,
                            .validate_spirv = first.validate_spirv}
        .translate(words, {});
  }

  std::unique_ptr<nirvana::Shader> translate(const Shader& shader, const AttachedShader& attached) {
    std::vector<spirv::Specialization> constants;
    for (const auto& [id, bits] : attached.specializations) constants.push_back({id, bits});
    const bool keeps_lines = settings_.translation.source_locations;
    return settings_.translation.translate(
        source_.words(shader, attached, settings_.target, keeps_lines),
        settings_.selection.value_or(spirv::Options{.stage = nir_stage(attached.stage),
                                                    .entry = attached.entry_point,
                                                    .specializations = constants}));
  }

  exec::Descriptor resolve(const Descriptor& descriptor, LoadedPipeline& loaded) {
    exec::Descriptor resolved;
    if (descriptor.sampler) resolved.sampler = &script_.samplers[*descriptor.sampler].state;
    if (!descriptor.buffer) return resolved;

    Buffer& buffer = script_.buffers[*descriptor.buffer];
    const std::span<std::byte> rest =
        std::span(buffer.bytes).subspan(std::min(descriptor.offset, buffer.bytes.size()));
    resolved.buffer = rest.first(std::min(descriptor.range.value_or(rest.size()), rest.size()));
    if (descriptor.kind == DescriptorKind::texel_buffer) {
      const auto texels = static_cast<uint32_t>(resolved.buffer.size() / buffer.type.stride);
      resolved.image =
          &loaded.images.emplace_back(exec::ImageView{buffer.type.format, resolved.buffer, texels});
    } else if (descriptor.kind == DescriptorKind::image) {
      resolved.image =
          &loaded.images.emplace_back(buffer.image().from_level(descriptor.base_level));
    }
    return resolved;
  }

  void execute(const Command& command) {
    line_ = command.line;
    try {
      std::visit([&](const auto& action) { perform(action); }, command.action);
    } catch (const Error& error) {
      rethrow_at_line(command.line, error);
    }
  }

  void perform(const Dispatch& dispatch) {
    if (settings_.dispatch_elsewhere) return settings_.dispatch_elsewhere(dispatch);
    const LoadedPipeline& loaded = with_all_bindings(dispatch.pipeline);
    exec::dispatch(loaded.programs[0], loaded.resources,
                   {.count = dispatch.workgroups, .dimensions = dispatch.dimensions},
                   settings_.run);
  }

  void perform(const DrawArray& draw) { submit(draw.pipeline, array_draw(script_, draw)); }

  void perform(const DrawRectangle& draw) {
    const std::vector<float> corners = rectangle_vertices(script_.pipelines[draw.pipeline], draw);
    submit(draw.pipeline, rectangle_draw(script_, draw, corners));
  }

  void submit(size_t pipeline, const exec::DrawState& state) {
    const LoadedPipeline& loaded = with_all_bindings(pipeline);
    exec::draw(loaded.programs[0], loaded.programs[1], loaded.resources, state, settings_.run);
  }

  void perform(const SetClearValue& set) {
    ClearValues& values = loaded_[set.pipeline].clear_values;
    values = {set.color.value_or(values.color), set.depth.value_or(values.depth),
              set.stencil.value_or(values.stencil)};
  }

  void perform(const Clear& clear) {
    clear_attachments(script_, script_.pipelines[clear.pipeline],
                      loaded_[clear.pipeline].clear_values);
  }

  void perform(const Copy& copy) {
    const Buffer& from = script_.buffers[copy.from];
    Buffer& to = script_.buffers[copy.to];
    if (from.bytes.size() != to.bytes.size()) {
      fail(ErrorKind::invalid, "{} has {} bytes, but {} has {}", from.name, from.bytes.size(),
           to.name, to.bytes.size());
    }
    if (&from != &to) std::copy(from.bytes.begin(), from.bytes.end(), to.bytes.begin());
  }

  void perform(const Write& write) {
    const auto& [buffer, offset, type, numbers] = write.values;
    for (size_t i = 0; i < numbers.size(); ++i) {
      type.scalar_at(i).store(numbers[i], &script_.buffers[buffer].bytes[offset]);
    }
  }

  /// An expectation in a REPEAT is reported once.
  template <typename Expectation>
  void perform(const Expectation& expectation) {
    const std::optional<std::string> mismatch = find_mismatch(script_, expectation);
    if (mismatch && failed_lines_.insert(line_).second) {
      failures_.push_back(format("line {}: {}", line_, *mismatch));
    }
  }

  Script& script_;
  const Settings& settings_;
  SpirvSource& source_;
  std::vector<LoadedPipeline> loaded_;
  uint32_t line_ = 0;
  std::set<uint32_t> failed_lines_;
  std::vector<std::string> failures_;
};

}  // namespace

std::vector<std::string> run_script(Script& script, const Settings& settings, SpirvSource& source) {
  return Runner(script, settings, source).run();
}

}  // namespace nirvana::script

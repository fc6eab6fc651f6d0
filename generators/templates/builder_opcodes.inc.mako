<%!
from alu_ops import ALU_OPS
from intrinsics import INTRINSICS

def result_shape(intrinsic):
    """The parameter that a caller must give, if any, and the shape's expression."""
    shared = [s.name for s in intrinsic.sources if s.name == "value" and s.components == 0]
    if not intrinsic.has_result:
        return [], "Shape{}"
    if intrinsic.has_fixed_shape:
        return [], f"Shape{{{intrinsic.components}, {intrinsic.bits[0]}}}"
    if shared and "dest_type" not in intrinsic.indices:
        return [], "value->shape()"
    return ["Shape shape"], "shape"
%>
% for op in (op for op in ALU_OPS if len(op.inputs) <= 4):
<% names = "xyzw"[:len(op.inputs)] %>\
Def* ${op.name}(${", ".join(f"const Operand& {n}" for n in names)}) { return apply(Op::${op.name}, ${", ".join(names)}); }
% if len(names) > 1:
Def* ${op.name}(const Operand (&in)[${len(names)}]) { return ${op.name}(${", ".join(f"in[{i}]" for i in range(len(names)))}); }
% endif
% endfor

% for it in INTRINSICS:
<%
    parameters, shape = result_shape(it)
    parameters += [f"{'Deref' if s.is_deref else 'Def'}* {s.name}" for s in it.sources]
    parameters += ["const Indices& indices = {}"] if it.indices else []
    sources = ", ".join(s.name + ("->def()" if s.is_deref else "") for s in it.sources)
    values = ", ".join(
        "mask_or_all(indices.write_mask, value)" if name == "write_mask"
        else f"static_cast<uint32_t>(indices.{name})" for name in it.indices)
%>\
${"Def" if it.has_result else "Intrinsic"}* ${it.name}(${", ".join(parameters)}) {
  return emit_intrinsic(IntrinsicOp::${it.name}, ${shape}, {${sources}}, {${values}})${"->def()" if it.has_result else ""};
}
% endfor

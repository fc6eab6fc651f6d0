<%! from intrinsics import INDICES %>
% for index in INDICES:
${index.type} ${index.name}() const { return static_cast<${index.type}>(get(Index::${index.name})); }
void set_${index.name}(${index.type} value) { set(Index::${index.name}, static_cast<uint32_t>(value)); }
% endfor

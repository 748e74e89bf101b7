// A solid caster writes only depth.

void main() {}

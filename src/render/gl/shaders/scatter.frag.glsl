flat in uvec4 value;
out uvec4 result;

void main() { result = value; }

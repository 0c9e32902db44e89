<robot><xacro:property name="l" value="${[3, 1, *range(2, 9, 3)] * 2}"/>
<xacro:property name="d" value="${{'a': (1,), 2: {1}, **dict([(3, 4)])}}"/>
<link name="${l.pop(0), l.append(1), l.insert(0, 2), l.sort(reverse=True), l.index(1), l[-1], l[1::-2], 1 in l}"
a="${d.a, d.get(9), d.pop(2), d.update(b=1), d.items(), d | d, d == d, python.type(d) == dict}"
b="${[a + b for a, b in python.zip(l, l) if a], sorted(l, key=lambda v: -v), map(str, l), python.sum(v for v in l)}"
c="${' a,b\n\u00e9'.strip().title().rsplit(',', 1), '-'.join('ab').replace('-', '').center(5).find('b', 1), xacro.tokenize('a;b')}"/></robot>

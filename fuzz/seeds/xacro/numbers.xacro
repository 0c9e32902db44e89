<robot><link name="${1 + 2 * -3 // 4 % 5 ** 2 / 1e-3, 0x1f | 2 ^ ~1 >> 1, 1 if not 1 > 2 >= 0 and None is None else 0}"
a="${round(2.5), round(1.25, 1), int('12', 8), float('inf'), python.divmod(7, 2), abs(-1), max(1, 2), python.ord('a')}"
b="${math.sin(pi), atan2(1, 2), log(8, 2), floor(1.5), hypot(3, 4), gcd(4, 6), factorial(5), fsum([1]), isclose(1, 1, abs_tol=1)}"
c="${'%+08.3f %-4d %#x %s %r %%' % (1, 2, 3, 'a', 'b'), '{0:*^9,.2f} {k.a!r:>{1}} {{'.format(1e3, 2, k=dict(a=1))}"/></robot>

#include "io/xacro/expression/syntax.h"

#include <algorithm>
#include <array>

#include "core/text/text.h"
#include "io/xacro/expression/tokens.h"

namespace coppice::detail::xacro {
namespace {

/// How tightly an operator binds, the loosest first.
enum Binding {
  None,
  Or,
  And,
  Not,
  Compare,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Sign,
  Power
};

int bindingOf(const Token& token) {
  static constexpr auto table = std::to_array<std::pair<std::string_view, Binding>>(
      {{"+", Sum},       {"-", Sum},      {"*", Product},  {"/", Product},  {"//", Product},
       {"%", Product},   {"**", Power},   {"==", Compare}, {"!=", Compare}, {"<", Compare},
       {">", Compare},   {"<=", Compare}, {">=", Compare}, {"in", Compare}, {"is", Compare},
       {"not", Compare}, {"and", And},    {"or", Or},      {"|", BitOr},    {"^", BitXor},
       {"&", BitAnd},    {"<<", Shift},   {">>", Shift}});
  if (token.kind != Token::Kind::Sign) return None;
  for (const auto& [sign, binding] : table) {
    if (sign == token.text) return binding;
  }
  return None;
}

class ExpressionParser {
 public:
  ExpressionParser(Heap& heap, std::string_view text, std::deque<Syntax>& nodes)
      : heap_(&heap), tokens_(splitTokens(heap, text)), nodes_(&nodes) {}

  const Syntax* whole() { return collection("(", ""); }

 private:
  using Kind = Syntax::Kind;

  const Token& next() const { return tokens_[at_]; }
  /// The end has an empty text, and no name or constant is spelt as a sign is.
  bool isNext(std::string_view sign) const { return next().text == sign; }
  bool accept(std::string_view sign) {
    if (!isNext(sign)) return false;
    if (!sign.empty()) ++at_;
    return true;
  }
  [[noreturn]] void refuseNext() const {
    if (next().kind == Token::Kind::End) refuse("the expression ends too soon");
    refuse("the expression has {} where that makes no sense", quote(next().text));
  }
  void expect(std::string_view sign) {
    if (!accept(sign)) refuseNext();
  }
  std::string_view name() {
    if (next().kind != Token::Kind::Name) refuseNext();
    return tokens_[at_++].text;
  }
  Syntax* node(Kind kind, std::string_view word = {},
               std::initializer_list<const Syntax*> parts = {}) {
    Syntax& made = nodes_->emplace_back();
    made.kind = kind;
    made.word = word;
    made.parts = parts;
    return &made;
  }

  const Syntax* expression() {
    const Heap::Level level(*heap_);
    if (accept("lambda")) {
      Syntax* names = node(Kind::Collection);
      for (; !accept(":"); accept(",")) names->parts.push_back(node(Kind::Name, name()));
      return node(Kind::Lambda, {}, {names, expression()});
    }
    const Syntax* value = operation(Or);
    if (!accept("if")) return value;
    const Syntax* test = operation(Or);
    expect("else");
    return node(Kind::Conditional, {}, {value, test, expression()});
  }

  /// Takes the operators that bind at least so tightly.
  const Syntax* operation(int least) {
    const Heap::Level level(*heap_);
    const Syntax* left = operand(least);
    for (int binding = bindingOf(next()); binding >= least; binding = bindingOf(next())) {
      if (binding == Compare) {
        left = chain(left);
      } else {
        const std::string_view sign = tokens_[at_++].text;
        const Syntax* right = operation(binding == Power ? Sign : binding + 1);
        left = node(binding <= And ? Kind::Logic : Kind::Binary, sign, {left, right});
      }
    }
    return left;
  }

  const Syntax* chain(const Syntax* first) {
    Syntax* made = node(Kind::Chain, {}, {first});
    while (bindingOf(next()) == Compare) {
      std::string_view sign = tokens_[at_++].text;
      if (sign == "is" && accept("not")) sign = "is not";
      if (sign == "not") {
        expect("in");
        sign = "not in";
      }
      made->parts.push_back(node(Kind::Comparison, sign, {operation(BitOr)}));
    }
    return made;
  }

  const Syntax* operand(int least) {
    const std::string_view sign = next().text;
    if (least <= Not && accept("not")) return node(Kind::Unary, sign, {operation(Not)});
    if (accept("-") || accept("+") || accept("~"))
      return node(Kind::Unary, sign, {operation(Sign)});
    const Syntax* value = atom();
    while (isNext(".") || isNext("[") || isNext("(")) value = trailer(value);
    return value;
  }

  const Syntax* atom() {
    if (accept("(")) return collection("(", ")");
    if (accept("[")) return collection("[", "]");
    if (accept("{")) return collection("{", "}");
    if (next().kind != Token::Kind::Constant) return node(Kind::Name, name());
    Syntax* made = node(Kind::Constant);
    Object& constant = made->constant = tokens_[at_++].constant;
    for (; constant.isString() && next().constant.isString(); ++at_) {
      constant = heap_->string(std::string(constant.text).append(next().constant.text));
    }
    return made;
  }

  const Syntax* trailer(const Syntax* object) {
    const Heap::Level level(*heap_);
    if (accept(".")) return node(Kind::Attribute, name(), {object});
    if (accept("(")) return call(object);
    expect("[");
    const auto bound = [&] {
      return isNext(":") || isNext("]") ? node(Kind::Constant) : expression();
    };
    Syntax* made = node(Kind::Index, {}, {object, isNext(":") ? bound() : expression()});
    if (accept(":")) {
      made->kind = Kind::Slice;
      made->parts.push_back(bound());
      made->parts.push_back(accept(":") ? bound() : node(Kind::Constant));
    }
    expect("]");
    return made;
  }

  const Syntax* call(const Syntax* function) {
    Syntax* made = node(Kind::Call, {}, {function});
    while (!accept(")")) {
      if (next().kind == Token::Kind::Name && tokens_[at_ + 1].text == "=") {
        const std::string_view keyword = name();
        expect("=");
        made->parts.push_back(node(Kind::Keyword, keyword, {expression()}));
      } else {
        const Syntax* value = item(false);
        made->parts.push_back(isNext("for") ? comprehension("[", value) : value);
      }
      if (!isNext(")")) expect(",");
    }
    return made;
  }

  const Syntax* item(bool mayBeEntry) {
    const std::string_view stars = next().text;
    if (accept("*") || accept("**")) return node(Kind::Unpacking, stars, {operation(BitOr)});
    const Syntax* value = expression();
    return mayBeEntry && accept(":") ? node(Kind::Entry, {}, {value, expression()}) : value;
  }

  const Syntax* collection(std::string_view opening, std::string_view closing) {
    const Heap::Level level(*heap_);
    if (closing.empty() && isNext("")) refuse("the expression is empty");
    Syntax* made = node(Kind::Collection, opening);
    while (!accept(closing)) {
      const Syntax* value = item(opening == "{");
      if (made->parts.empty() && isNext("for")) {
        value = comprehension(opening == "{" ? "{" : "[", value);
        expect(closing);
        return value;
      }
      const bool isPlain = made->parts.empty() && opening == "(" && value->kind != Kind::Unpacking;
      if (isPlain && accept(closing)) return value;
      made->parts.push_back(value);
      if (!isNext(closing)) expect(",");
    }
    return made;
  }

  const Syntax* comprehension(std::string_view opening, const Syntax* value) {
    Syntax* made = node(Kind::Comprehension, opening, {value});
    while (isNext("for") || isNext("if")) {
      if (accept("if")) {
        made->parts.push_back(node(Kind::If, {}, {operation(Or)}));
        continue;
      }
      expect("for");
      const Syntax* target = atom();
      if (isNext(",")) {
        Syntax* targets = node(Kind::Collection, "(", {target});
        while (accept(",") && !isNext("in")) targets->parts.push_back(atom());
        target = targets;
      }
      expect("in");
      made->parts.push_back(node(Kind::For, {}, {target, operation(Or)}));
    }
    return made;
  }

  Heap* heap_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::deque<Syntax>* nodes_;
};

}  // namespace

const Syntax& parseExpression(Heap& heap, std::string_view text, std::deque<Syntax>& nodes) {
  return *ExpressionParser(heap, text, nodes).whole();
}

}  // namespace coppice::detail::xacro

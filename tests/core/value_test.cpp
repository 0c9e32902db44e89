#include "coppice/core/value.h"

#include "support/expect.h"

namespace coppice::test {

TEST(Value, KeepsTheTypeThatItWasGiven) {
  EXPECT_TRUE(Value().isNull());
  EXPECT_TRUE(Value(true).as<bool>());
  EXPECT_EQ(Value(std::uint8_t{7}).as<std::int64_t>(), 7);
  EXPECT_EQ(Value(INT64_MAX).as<std::int64_t>(), INT64_MAX);
  EXPECT_EQ(Value(0.5F).as<double>(), 0.5);
  EXPECT_EQ(Value("text").as<std::string>(), "text");
  EXPECT_EQ(Value(Value::List{1, "two"}).as<Value::List>()[1], "two");
  EXPECT_EQ(Value(3).number(), Value(3.0).number());
}

TEST(Value, AnIntegerTooLargeToKeepBecomesARealNumber) {
  EXPECT_EQ(Value(UINT64_MAX).number(), 0x1p64);
  EXPECT_TRUE(Value(std::uint64_t{INT64_MAX}).is<std::int64_t>());
}

TEST(Value, NamesBothTypesWhenAskedForTheWrongOne) {
  EXPECT_THAT([] { Value("1").as<bool>(); }, throwsWith("expected a Boolean", "is a string"));
  EXPECT_THAT([] { Value().number(); }, throwsWith("number", "is null"));
  EXPECT_THAT([] { Value(1).set("key", 2); }, throwsWith("expected a map", "is an integer"));
}

TEST(Value, MapsNestAndCopyDeeply) {
  Value value;
  value.set("mass", 2);
  value.set("before", value);
  const Value copy = value;
  value.set("mass", 3);
  EXPECT_EQ(value["mass"], 3);
  EXPECT_EQ(copy, Value(Value::Map{{"mass", 2}, {"before", Value::Map{{"mass", 2}}}}));
  EXPECT_NE(copy, value);
  EXPECT_TRUE(value["absent"]["deeper"].isNull());
  EXPECT_TRUE(value["mass"]["of a number"].isNull());
}

}  // namespace coppice::test

#pragma once

#include <future>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "source.h"

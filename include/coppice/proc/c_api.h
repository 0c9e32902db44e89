/* Procedures from C, and from any language that can call it. Link coppice::proc.
 *
 * A function that fails returns null or 0, and coppiceLastError says why. Text is UTF-8. What is
 * returned as const belongs to the handle that it came from. A function that takes an index returns
 * null past the end, which is no failure. Structs will only ever gain fields at the end. Any thread
 * may use an engine or a procedure; a run or a value is for one thread at a time. */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CoppiceEngine CoppiceEngine;
typedef struct CoppiceProcedure CoppiceProcedure;
typedef struct CoppiceRun CoppiceRun;
typedef struct CoppiceValue CoppiceValue;

/** Why the last call that failed on this thread did. */
const char* coppiceLastError(void);

CoppiceEngine* coppiceEngineNew(void);
/** Its procedures may outlive it. Like the other freeing functions, it takes null. */
void coppiceEngineFree(CoppiceEngine* engine);
int coppiceEngineAddModuleFolder(CoppiceEngine* engine, const char* folder);
/** For a module that is linked in: `entry` is what its coppiceModuleName() gives. */
int coppiceEngineAddModule(CoppiceEngine* engine, const void* entry);
int coppiceEngineAllowReading(CoppiceEngine* engine, const char* folder);
int coppiceEngineSetCacheBudget(CoppiceEngine* engine, size_t bytes);

typedef enum { CoppiceSetting, CoppiceInput, CoppiceOutput } CoppiceRole;
typedef enum { CoppiceGenerator, CoppiceOperator, CoppiceExporter } CoppiceNodeKind;

typedef struct {
  const char* name;
  const char* type; /**< Such as "Maths::Float". */
  const char* description;
  const char* defaultText; /**< Null if the default cannot be written. */
  const char* choices;     /**< With commas between them. */
  double minimum;
  double maximum;
  int isField; /**< It takes a field, or may give one. */
} CoppiceSocket;

typedef struct {
  const char* name; /**< Within its module, such as "Float::Add". */
  const char* description;
  CoppiceNodeKind kind;
  int version;
} CoppiceNodeType;

typedef struct {
  const char* name;
  const char* description;
} CoppiceModule;

/** The modules that can be found, in alphabetical order. */
const char* coppiceEngineModuleName(CoppiceEngine* engine, size_t index);
/** Loads the module if need be. */
const CoppiceModule* coppiceEngineModule(CoppiceEngine* engine, const char* name);
const CoppiceNodeType* coppiceModuleNodeType(const CoppiceModule* module, size_t index);
const CoppiceSocket* coppiceNodeTypeSocket(const CoppiceNodeType* type, CoppiceRole role,
                                           size_t index);

CoppiceProcedure* coppiceProcedureLoad(CoppiceEngine* engine, const char* file);
/** Reads `xml` as if it were the file `name`. */
CoppiceProcedure* coppiceProcedureLoadFromMemory(CoppiceEngine* engine, const char* xml,
                                                 size_t size, const char* name);
/** One that was loaded before, by its name. */
CoppiceProcedure* coppiceProcedureFind(CoppiceEngine* engine, const char* name);
void coppiceProcedureFree(CoppiceProcedure* procedure);
const char* coppiceProcedureName(const CoppiceProcedure* procedure);
const CoppiceSocket* coppiceProcedureSocket(const CoppiceProcedure* procedure, CoppiceRole role,
                                            size_t index);
const char* coppiceProcedureWarning(const CoppiceProcedure* procedure, size_t index);

/** One set of inputs and, once it is executed, of outputs. It may outlive the procedure. */
CoppiceRun* coppiceRunNew(const CoppiceProcedure* procedure);
void coppiceRunFree(CoppiceRun* run);
/** As a graph file would give it, such as "2.5", "1,0,0" or "#ff8000". */
int coppiceRunSetText(CoppiceRun* run, const char* input, const char* text);
/** One number, or the parts of a vector or a colour. */
int coppiceRunSetNumbers(CoppiceRun* run, const char* input, const double* numbers, size_t count);
/** Another run's output, or geometry, a material or an image. `value` need not be kept. */
int coppiceRunSetValue(CoppiceRun* run, const char* input, const CoppiceValue* value);
int coppiceRunSetTime(CoppiceRun* run, double seconds);
/** Lets exporters run, and write under this folder. */
int coppiceRunSetOutputFolder(CoppiceRun* run, const char* folder);
/** Once any output has been asked for, the others are skipped. */
int coppiceRunAskFor(CoppiceRun* run, const char* output);
/** Ends the life of the earlier outputs and warnings. */
int coppiceRunExecute(CoppiceRun* run);
/** Any thread may call these two. Cancelling fails the execution under way, or else the next. */
double coppiceRunProgress(const CoppiceRun* run);
void coppiceRunCancel(CoppiceRun* run);
const CoppiceValue* coppiceRunOutput(const CoppiceRun* run, const char* output);
const char* coppiceRunWarning(const CoppiceRun* run, size_t index);

/** Copies a number, a Boolean, a vector or a colour, and returns how many parts it has. */
size_t coppiceValueNumbers(const CoppiceValue* value, double numbers[4]);
/** What its type prints. */
const char* coppiceValueText(const CoppiceValue* value);
/** A value that outlives its run. It shares the arrays. */
CoppiceValue* coppiceValueCopy(const CoppiceValue* value);
void coppiceValueFree(CoppiceValue* value);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

/* Runs a graph and reads its geometry as arrays, as another engine would. It links no scene graph.
 *
 * usage: read_arrays GRAPH [SEED] */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "coppice/procgeo/c_api.h"

/* Prints one item and its kit, and returns how many triangles it shows. */
static double describe(const CoppiceGeometry* geometry, size_t copies, int depth) {
  double triangles = 0;
  printf("%*s%zu x \"%s\"\n", 2 * depth, "", copies, geometry->name);

  const CoppiceMesh* mesh = NULL;
  for (size_t index = 0; (mesh = coppiceGeometryMesh(geometry, index)); ++index) {
    float top = mesh->positions[1];
    for (size_t corner = 0; corner < 3 * mesh->triangleCount; ++corner) {
      const float y = mesh->positions[3 * mesh->triangles[corner] + 1];
      if (y > top) top = y;
    }
    printf("%*s  %zu triangles up to y = %.2f, in \"%s\" (roughness %.2f)\n", 2 * depth, "",
           mesh->triangleCount, top, mesh->material->name, mesh->material->roughness);
    triangles += (double)mesh->triangleCount;
  }

  const CoppiceGeometry* item = NULL;
  for (size_t index = 0; (item = coppiceGeometryItem(geometry, index)); ++index) {
    size_t uses = 0;
    for (size_t at = 0; at < geometry->instanceCount; ++at) uses += geometry->picks[at] == index;
    triangles += (double)uses * describe(item, uses, depth + 1);
  }
  return triangles;
}

static const char* firstGeometryOutput(const CoppiceProcedure* procedure) {
  const CoppiceSocket* row = NULL;
  for (size_t index = 0; (row = coppiceProcedureSocket(procedure, CoppiceOutput, index)); ++index) {
    if (strcmp(row->type, "Geometry::Geometry") == 0) return row->name;
  }
  return "geometry";
}

int main(int argumentCount, char** arguments) {
  if (argumentCount < 2) {
    fputs("usage: read_arrays GRAPH [SEED]\n", stderr);
    return 2;
  }
  CoppiceEngine* engine = coppiceEngineNew();
  CoppiceProcedure* procedure = coppiceProcedureLoad(engine, arguments[1]);
  CoppiceRun* run = procedure ? coppiceRunNew(procedure) : NULL;
  const CoppiceValue* output = NULL;
  if (run && (argumentCount < 3 || coppiceRunSetText(run, "seed", arguments[2])) &&
      coppiceRunExecute(run)) {
    output = coppiceRunOutput(run, firstGeometryOutput(procedure));
  }

  const CoppiceGeometry* geometry = output ? coppiceValueGeometry(output) : NULL;
  const int status = geometry ? EXIT_SUCCESS : EXIT_FAILURE;
  if (geometry) {
    printf("%.0f triangles in all\n", describe(geometry, 1, 0));
  } else {
    fprintf(stderr, "%s\n", coppiceLastError());
  }
  coppiceRunFree(run);
  coppiceProcedureFree(procedure);
  coppiceEngineFree(engine);
  return status;
}

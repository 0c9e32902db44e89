// Run it through validate_gltf.sh, which installs what it needs.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** A small file's Buffer is a view of a shared pool, which the validator would read whole. */
function bytesOf(file) {
  return new Uint8Array(fs.readFileSync(file));
}

/** Prints the errors of one file, and returns their number. */
async function validate(file) {
  const report = await require('gltf-validator').validateBytes(bytesOf(file), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      bytesOf(path.resolve(path.dirname(file), decodeURIComponent(uri))),
  });
  const errors = report.issues.messages.filter((issue) => issue.severity === 0);
  for (const { pointer, code, message } of errors.slice(0, 10)) {
    console.log(`${file}: ${pointer ?? 'file'}: ${code}: ${message}`);
  }
  return errors.length;
}

async function validateAll(files) {
  let failed = 0;
  for (const file of files) {
    try {
      if ((await validate(file)) > 0) ++failed;
    } catch (error) {
      console.log(`${file}: ${error}`);
      ++failed;
    }
  }
  console.log(`${files.length - failed} valid, ${failed} not`);
  return failed === 0;
}

async function countInstances(file) {
  const { Logger, NodeIO } = require('@gltf-transform/core');
  const { ALL_EXTENSIONS } = require('@gltf-transform/extensions');
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.ERROR));
  const document = await io.registerExtensions(ALL_EXTENSIONS).read(file);
  const counts = { nodes: 0, instances: 0, primitives: 0 };
  for (const node of document.getRoot().listNodes()) {
    const batch = node.getExtension('EXT_mesh_gpu_instancing');
    const copies = batch ? batch.listAttributes()[0].getCount() : 1;
    counts.primitives += copies * (node.getMesh()?.listPrimitives().length ?? 0);
    if (!batch) continue;
    counts.nodes += 1;
    counts.instances += copies;
  }
  console.log(JSON.stringify(counts));
  return true;
}

const words = process.argv.slice(2);
const run = words[0] === '--count-instances' ? countInstances(words[1]) : validateAll(words);
run.then(
  (passed) => { process.exitCode = passed ? 0 : 1; },
  (error) => { console.error(String(error)); process.exitCode = 1; },
);

// Lets ui/browser/stand_ins/onnxruntime.py run networks. Python cannot wait for the promises of
// onnxruntime-web's public interface, so this calls the functions of its WebAssembly that lie below.

import { importScript } from "./parts.js";

const [FLOAT, ON_THE_CPU, ALL_OPTIMISATIONS, ERRORS_ONLY] = [1, 1, 99, 3];

export async function bindNetworks(files, heap) {
  const { default: create } = await importScript(files.get("onnxruntime.mjs"));
  const code = await WebAssembly.compile(files.get("onnxruntime.wasm"));
  files.clear();
  const ort = await create({
    numThreads: 1,
    instantiateWasm(imports, receive) {
      WebAssembly.instantiate(code, imports).then((instance) => receive(instance, code));
    },
  });
  const word = (pointer, index = 0) => ort.HEAPU32[pointer / 4 + index];
  const words = (values) => {
    const pointer = ort.stackAlloc(4 * values.length);
    ort.HEAPU32.set(values, pointer / 4);
    return pointer;
  };

  function check(worked) {
    if (!worked) {
      const error = words([0, 0]);
      ort._OrtGetLastError(error, error + 4);
      throw new Error(ort.UTF8ToString(word(error, 1)));
    }
    return worked;
  }

  /** Calls `use` with a copy of some of Python's memory, and frees that and the stack afterwards. */
  function withCopy(pointer, size, use) {
    const [stack, copy] = [ort.stackSave(), ort._malloc(size)];
    if (!copy) throw new Error("out of memory");
    try {
      ort.HEAPU8.set(heap().subarray(pointer, pointer + size), copy);
      return use(copy);
    } finally {
      ort._free(copy);
      ort.stackRestore(stack);
    }
  }

  function open(model, size) {
    const options = check(
      ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, 0, 0, 0, 0, 0, 0, ERRORS_ONLY, 0, 0),
    );
    const handle = ort._OrtCreateSession(model, size, options);
    ort._OrtReleaseSessionOptions(options);
    const found = words([0, 0]);
    check(handle && !ort._OrtGetInputOutputCount(handle, found, found + 4));
    const names = Array.from({ length: word(found) + word(found, 1) }, (_, index) => {
      check(!ort._OrtGetInputOutputMetadata(handle, index, found, found + 4));
      ort._OrtFree(word(found, 1));
      return word(found);
    });
    return { handle, names };
  }

  function giveOutput(tensor, allocate) {
    const found = words([0, 0, 0, 0]);
    check(!ort._OrtGetTensorData(tensor, found, found + 4, found + 8, found + 12));
    const shape = Array.from({ length: word(found, 3) }, (_, axis) => word(word(found, 2), axis));
    ort._OrtFree(word(found, 2));
    if (word(found) !== FLOAT) throw new Error("an output is not of 32-bit floats");
    const [data, size] = [word(found, 1), shape.reduce((all, length) => all * length, 4)];
    const pointer = allocate(...shape);
    heap().set(ort.HEAPU8.subarray(data, data + size), pointer);
  }

  function run({ handle, names: [input, ...outputs] }, batch, size, shape, allocate) {
    const tensor = check(
      ort._OrtCreateTensor(FLOAT, batch, size, words(shape), shape.length, ON_THE_CPU),
    );
    const results = words(outputs.map(() => 0));
    const tensors = () => outputs.map((_, index) => word(results, index));
    try {
      const given = [words([input]), words([tensor]), 1];
      check(!ort._OrtRun(handle, ...given, words(outputs), outputs.length, results, 0));
      for (const result of tensors()) giveOutput(result, allocate);
    } finally {
      for (const one of [tensor, ...tensors()]) if (one) ort._OrtReleaseTensor(one);
    }
  }

  check(!ort._OrtInit(1, ERRORS_ONLY));
  return {
    openNetwork: (pointer, size) => withCopy(pointer, size, (model) => open(model, size)),
    /** Runs a network of one input. Each output is copied to where `allocate` says. */
    runNetwork: (network, pointer, size, shape, allocate) =>
      withCopy(pointer, size, (batch) => run(network, batch, size, JSON.parse(shape), allocate)),
    closeNetwork({ handle, names }) {
      for (const name of names) ort._OrtFree(name);
      ort._OrtReleaseSession(handle);
    },
  };
}

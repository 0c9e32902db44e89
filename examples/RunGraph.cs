// Lists a module's nodes, or runs a graph, from C#.
//
// usage: RunGraph --nodes MODULE
//        RunGraph GRAPH [NAME=VALUE]...

using System;
using System.Linq;
using Coppice;

static class RunGraph {
  static int Main(string[] arguments) {
    if (arguments.Length == 0) {
      Console.Error.WriteLine("usage: RunGraph --nodes MODULE | RunGraph GRAPH [NAME=VALUE]...");
      return 2;
    }
    try {
      using (var engine = new Engine()) {
        if (arguments[0] == "--nodes") {
          ListNodes(engine, arguments.Last());
        } else {
          RunFile(engine, arguments[0], arguments.Skip(1).ToArray());
        }
      }
      return 0;
    } catch (CoppiceException error) {
      Console.Error.WriteLine(error.Message);
      return 1;
    }
  }

  static void ListNodes(Engine engine, string module) {
    foreach (NodeType type in engine.NodeTypes(module)) {
      string inputs = string.Join(", ", type.Inputs.Select(socket => socket.Name));
      string outputs = string.Join(", ", type.Outputs.Select(socket => socket.Name));
      Console.WriteLine($"{module}::{type.Name}({inputs}) -> {outputs}");
    }
  }

  static void RunFile(Engine engine, string file, string[] assignments) {
    using (Procedure procedure = engine.Load(file))
    using (var run = new Run(procedure)) {
      foreach (string[] sides in assignments.Select(text => text.Split(new[] { '=' }, 2))) {
        run.Set(sides.First(), sides.Last());
      }
      run.Execute();
      foreach (Socket output in procedure.Outputs) {
        Console.WriteLine($"{output.Name} = {run.Text(output.Name)}");
      }
    }
  }
}

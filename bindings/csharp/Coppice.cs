// Procedures from C#, over the C interface. Add this file to a project, and put libcoppice_proc
// where the runtime finds libraries.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Coppice {

public sealed class CoppiceException : Exception {
  internal CoppiceException(string message) : base(message) {}
}

public enum NodeKind { Generator, Operator, Exporter }

/// <summary>A node's setting, input or output, or a row of a procedure's tables.</summary>
public sealed class Socket {
  public string Name { get; }
  /// <summary>Such as "Maths::Float".</summary>
  public string Type { get; }
  public string Description { get; }
  /// <summary>Null if the default cannot be written.</summary>
  public string Default { get; }
  public double Minimum { get; }
  public double Maximum { get; }

  internal Socket(IntPtr pointer) {
    var socket = Marshal.PtrToStructure<Native.Socket>(pointer);
    Name = Native.Text(socket.name);
    Type = Native.Text(socket.type);
    Description = Native.Text(socket.description);
    Default = Native.Text(socket.defaultText);
    Minimum = socket.minimum;
    Maximum = socket.maximum;
  }
}

public sealed class NodeType {
  /// <summary>Within its module, such as "Float::Add".</summary>
  public string Name { get; }
  public string Description { get; }
  public NodeKind Kind { get; }
  public IReadOnlyList<Socket> Settings { get; }
  public IReadOnlyList<Socket> Inputs { get; }
  public IReadOnlyList<Socket> Outputs { get; }

  internal NodeType(IntPtr pointer) {
    var type = Marshal.PtrToStructure<Native.NodeType>(pointer);
    Name = Native.Text(type.name);
    Description = Native.Text(type.description);
    Kind = type.kind;
    Func<Native.Role, List<Socket>> sockets = role =>
        Native.List(index => Native.coppiceNodeTypeSocket(pointer, role, index), s => new Socket(s));
    Settings = sockets(Native.Role.Setting);
    Inputs = sockets(Native.Role.Input);
    Outputs = sockets(Native.Role.Output);
  }
}

/// <summary>Owns something of the C interface's.</summary>
public abstract class Handle : SafeHandle {
  internal Handle(IntPtr pointer) : base(IntPtr.Zero, true) { SetHandle(Native.Check(pointer)); }

  public override bool IsInvalid => handle == IntPtr.Zero;

  // What C hands out lives only as long as this does.
  internal T KeptAlive<T>(T copy) {
    GC.KeepAlive(this);
    return copy;
  }
}

/// <summary>Holds modules and the cache of results. Any thread may use it.</summary>
public sealed class Engine : Handle {
  public Engine() : base(Native.coppiceEngineNew()) {}

  public void AddModuleFolder(string folder) =>
      Native.Check(Native.coppiceEngineAddModuleFolder(this, Native.Utf8(folder)));

  public void AllowReading(string folder) =>
      Native.Check(Native.coppiceEngineAllowReading(this, Native.Utf8(folder)));

  public IReadOnlyList<string> ModuleNames() =>
      KeptAlive(Native.List(index => Native.coppiceEngineModuleName(this, index), Native.Text));

  public IReadOnlyList<NodeType> NodeTypes(string moduleName) {
    IntPtr module = Native.Check(Native.coppiceEngineModule(this, Native.Utf8(moduleName)));
    return KeptAlive(
        Native.List(index => Native.coppiceModuleNodeType(module, index), t => new NodeType(t)));
  }

  public Procedure Load(string file) =>
      new Procedure(Native.coppiceProcedureLoad(this, Native.Utf8(file)));

  protected override bool ReleaseHandle() {
    Native.coppiceEngineFree(handle);
    return true;
  }
}

/// <summary>A loaded graph, which may serve runs on many threads.</summary>
public sealed class Procedure : Handle {
  internal Procedure(IntPtr pointer) : base(pointer) {}

  public IReadOnlyList<Socket> Inputs => Sockets(Native.Role.Input);
  public IReadOnlyList<Socket> Outputs => Sockets(Native.Role.Output);
  public IReadOnlyList<string> Warnings =>
      KeptAlive(Native.List(index => Native.coppiceProcedureWarning(this, index), Native.Text));

  List<Socket> Sockets(Native.Role role) => KeptAlive(
      Native.List(index => Native.coppiceProcedureSocket(this, role, index), s => new Socket(s)));

  protected override bool ReleaseHandle() {
    Native.coppiceProcedureFree(handle);
    return true;
  }
}

/// <summary>One set of inputs and, once it is executed, of outputs.</summary>
public sealed class Run : Handle {
  public Run(Procedure procedure) : base(Native.coppiceRunNew(procedure)) {}

  /// <summary>As a graph file would give it, such as "2.5" or "#ff8000".</summary>
  public void Set(string input, string text) =>
      Native.Check(Native.coppiceRunSetText(this, Native.Utf8(input), Native.Utf8(text)));

  /// <summary>One number, or the parts of a vector or a colour.</summary>
  public void Set(string input, params double[] numbers) => Native.Check(
      Native.coppiceRunSetNumbers(this, Native.Utf8(input), numbers, (UIntPtr)numbers.Length));

  public void SetTime(double seconds) => Native.Check(Native.coppiceRunSetTime(this, seconds));

  /// <summary>Lets exporters run, and write under this folder.</summary>
  public void SetOutputFolder(string folder) =>
      Native.Check(Native.coppiceRunSetOutputFolder(this, Native.Utf8(folder)));

  public void Execute() => Native.Check(Native.coppiceRunExecute(this));

  /// <summary>Any thread may use this and Cancel.</summary>
  public double Progress => Native.coppiceRunProgress(this);
  public void Cancel() => Native.coppiceRunCancel(this);

  public string Text(string output) =>
      KeptAlive(Native.Text(Native.Check(Native.coppiceValueText(Output(output)))));

  public double[] Numbers(string output) {
    var numbers = new double[4];
    int count = (int)Native.coppiceValueNumbers(Output(output), numbers);
    Native.Check(count);
    Array.Resize(ref numbers, count);
    return KeptAlive(numbers);
  }

  IntPtr Output(string name) => Native.Check(Native.coppiceRunOutput(this, Native.Utf8(name)));

  protected override bool ReleaseHandle() {
    Native.coppiceRunFree(handle);
    return true;
  }
}

static class Native {
  const string Library = "coppice_proc";

  public enum Role { Setting, Input, Output }

  [StructLayout(LayoutKind.Sequential)]
  public struct Socket {
    public IntPtr name, type, description, defaultText, choices;
    public double minimum, maximum;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct NodeType {
    public IntPtr name, description;
    public NodeKind kind;
  }

  public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

  public static string Text(IntPtr pointer) {
    if (pointer == IntPtr.Zero) return null;
    int length = 0;
    while (Marshal.ReadByte(pointer, length) != 0) ++length;
    var bytes = new byte[length];
    Marshal.Copy(pointer, bytes, 0, length);
    return Encoding.UTF8.GetString(bytes);
  }

  public static void Check(int status) {
    if (status == 0) throw new CoppiceException(Text(coppiceLastError()));
  }

  public static IntPtr Check(IntPtr pointer) {
    Check(pointer == IntPtr.Zero ? 0 : 1);
    return pointer;
  }

  public static List<T> List<T>(Func<UIntPtr, IntPtr> element, Func<IntPtr, T> read) {
    var list = new List<T>();
    for (IntPtr next; (next = element((UIntPtr)list.Count)) != IntPtr.Zero;) list.Add(read(next));
    return list;
  }

  [DllImport(Library)]
  public static extern IntPtr coppiceLastError();
  [DllImport(Library)]
  public static extern IntPtr coppiceEngineNew();
  [DllImport(Library)]
  public static extern void coppiceEngineFree(IntPtr engine);
  [DllImport(Library)]
  public static extern int coppiceEngineAddModuleFolder(Engine engine, byte[] folder);
  [DllImport(Library)]
  public static extern int coppiceEngineAllowReading(Engine engine, byte[] folder);
  [DllImport(Library)]
  public static extern IntPtr coppiceEngineModuleName(Engine engine, UIntPtr index);
  [DllImport(Library)]
  public static extern IntPtr coppiceEngineModule(Engine engine, byte[] name);
  [DllImport(Library)]
  public static extern IntPtr coppiceModuleNodeType(IntPtr module, UIntPtr index);
  [DllImport(Library)]
  public static extern IntPtr coppiceNodeTypeSocket(IntPtr type, Role role, UIntPtr index);
  [DllImport(Library)]
  public static extern IntPtr coppiceProcedureLoad(Engine engine, byte[] file);
  [DllImport(Library)]
  public static extern void coppiceProcedureFree(IntPtr procedure);
  [DllImport(Library)]
  public static extern IntPtr coppiceProcedureSocket(Procedure procedure, Role role, UIntPtr index);
  [DllImport(Library)]
  public static extern IntPtr coppiceProcedureWarning(Procedure procedure, UIntPtr index);
  [DllImport(Library)]
  public static extern IntPtr coppiceRunNew(Procedure procedure);
  [DllImport(Library)]
  public static extern void coppiceRunFree(IntPtr run);
  [DllImport(Library)]
  public static extern int coppiceRunSetText(Run run, byte[] input, byte[] text);
  [DllImport(Library)]
  public static extern int coppiceRunSetNumbers(Run run, byte[] input, double[] numbers, UIntPtr n);
  [DllImport(Library)]
  public static extern int coppiceRunSetTime(Run run, double seconds);
  [DllImport(Library)]
  public static extern int coppiceRunSetOutputFolder(Run run, byte[] folder);
  [DllImport(Library)]
  public static extern int coppiceRunExecute(Run run);
  [DllImport(Library)]
  public static extern double coppiceRunProgress(Run run);
  [DllImport(Library)]
  public static extern void coppiceRunCancel(Run run);
  [DllImport(Library)]
  public static extern IntPtr coppiceRunOutput(Run run, byte[] output);
  [DllImport(Library)]
  public static extern UIntPtr coppiceValueNumbers(IntPtr value, [Out] double[] numbers);
  [DllImport(Library)]
  public static extern IntPtr coppiceValueText(IntPtr value);
}

}

using System.Runtime.InteropServices;

namespace Landweave.Interop;

/// <summary>A call holds its handle open, so no thread can free what another is using.</summary>
internal abstract class Handle() : SafeHandle(0, ownsHandle: true)
{
    public override bool IsInvalid => handle == 0;

    /// <summary>Keeps the handle open while pointers that came out of it are read.</summary>
    public Loan Borrow()
    {
        bool added = false;
        DangerousAddRef(ref added);
        return new Loan(this);
    }

    protected abstract void Free();

    protected override bool ReleaseHandle()
    {
        Free();
        return true;
    }

    public readonly struct Loan(Handle owner) : IDisposable
    {
        public void Dispose() => owner.DangerousRelease();
    }
}

internal sealed class PipelineHandle : Handle
{
    protected override void Free() => Native.lw_pipeline_free(handle);
}

internal sealed class JobHandle : Handle
{
    protected override void Free() => Native.lw_job_free(handle);
}

internal sealed class StreamHandle : Handle
{
    protected override void Free() => Native.lw_stream_free(handle);
}

internal sealed class WorldHandle : Handle
{
    /// <summary>The collector cannot see a span into the world, so once there is one only Dispose may free it.</summary>
    public bool Lent { get; set; }

    public static WorldHandle Adopt(nint world) => new() { handle = world };

    protected override void Dispose(bool disposing)
    {
        if (disposing || !Lent) base.Dispose(disposing);
    }

    protected override void Free() => Native.lw_world_free(handle);
}

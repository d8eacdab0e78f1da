using System.Runtime.InteropServices;

namespace Landweave.Interop;

/// <summary>The functions of landweave.h.</summary>
internal static unsafe class Native
{
    public const int TextSize = 32;
    private const string Name = "landweave";
    private const uint ApiVersion = 1;

    static Native() => NativeLibrary.SetDllImportResolver(typeof(Native).Assembly, (_, assembly, places) =>
    {
        string? file = Environment.GetEnvironmentVariable("LANDWEAVE_LIBRARY");
        nint library;
        try
        {
            library = string.IsNullOrEmpty(file) ? NativeLibrary.Load(Name, assembly, places) : NativeLibrary.Load(file);
        }
        catch (DllNotFoundException error)
        {
            throw new DllNotFoundException(
                $"cannot load liblandweave; set LANDWEAVE_LIBRARY to the library's file. {error.Message}", error);
        }
        uint version = ((delegate* unmanaged<uint>)NativeLibrary.GetExport(library, "lw_api_version"))();
        return version == ApiVersion ? library : throw new DllNotFoundException(
            $"liblandweave has version {version} of the C API, and this binding needs {ApiVersion}");
    });

    public static string Decode(byte* text) => Marshal.PtrToStringUTF8((nint)text) ?? "";

    public static LandweaveException LastError(Status status) => new(status, Decode(lw_last_error()));

    public static void Check(Status status)
    {
        if (status != Status.Ok) throw LastError(status);
    }

    [DllImport(Name)] public static extern byte* lw_last_error();
    [DllImport(Name)] public static extern Status lw_seed_parse(byte* text, out ulong seed);
    [DllImport(Name)] public static extern Status lw_seed_code(ulong seed, byte* code);
    [DllImport(Name)] public static extern Status lw_seed_child(ulong seed, byte* name, out ulong child);
    [DllImport(Name)] public static extern Status lw_pipeline_load(
        byte* fileOrPreset, RawSettings* settings, out PipelineHandle pipeline);
    [DllImport(Name)] public static extern Status lw_pipeline_load_text(
        byte* yaml, byte* path, RawSettings* settings, out PipelineHandle pipeline);
    [DllImport(Name)] public static extern Status lw_pipeline_with(
        PipelineHandle pipeline, RawSettings* settings, out PipelineHandle changed);
    [DllImport(Name)] public static extern Status lw_pipeline_describe(
        PipelineHandle pipeline, out RawPipelineInfo info);
    [DllImport(Name)] public static extern void lw_pipeline_free(nint pipeline);
    [DllImport(Name)] public static extern Status lw_generate(
        PipelineHandle pipeline, RawRequest* request, out WorldHandle world);
    [DllImport(Name)] public static extern Status lw_generate_chunk(
        PipelineHandle pipeline, ulong seed, long x, long y, long side, out WorldHandle world);
    [DllImport(Name)] public static extern Status lw_job_start(
        PipelineHandle pipeline, RawRequest* request, out JobHandle job);
    [DllImport(Name)] public static extern Status lw_job_progress(
        JobHandle job, uint milliseconds, out double progress);
    [DllImport(Name)] public static extern Status lw_job_cancel(JobHandle job);
    [DllImport(Name)] public static extern Status lw_job_result(JobHandle job, out WorldHandle world);
    [DllImport(Name)] public static extern void lw_job_free(nint job);
    [DllImport(Name)] public static extern Status lw_world_describe(WorldHandle world, out RawWorldInfo info);
    [DllImport(Name)] public static extern Status lw_world_layer(
        WorldHandle world, byte* name, LayerType type, out RawLayer layer);
    [DllImport(Name)] public static extern Status lw_world_layer_at(WorldHandle world, int index, out RawLayer layer);
    [DllImport(Name)] public static extern Status lw_world_tile_at(WorldHandle world, int index, out RawTileKind tile);
    [DllImport(Name)] public static extern Status lw_world_find_tile(WorldHandle world, byte* name, out byte index);
    [DllImport(Name)] public static extern Status lw_world_metric_at(
        WorldHandle world, int index, out RawMeasure metric);
    [DllImport(Name)] public static extern Status lw_world_hash(WorldHandle world, byte* hash);
    [DllImport(Name)] public static extern Status lw_world_save(
        WorldHandle world, byte* path, RawExportOptions* options);
    [DllImport(Name)] public static extern Status lw_world_export(
        WorldHandle world, byte* format, RawExportOptions* options, out RawBytes bytes);
    [DllImport(Name)] public static extern void lw_bytes_free(RawBytes* bytes);
    [DllImport(Name)] public static extern void lw_world_free(nint world);
    [DllImport(Name)] public static extern Status lw_stream_open(
        PipelineHandle pipeline, RawStreamOptions* options, out StreamHandle stream);
    [DllImport(Name)] public static extern Status lw_stream_move_to(StreamHandle stream, long x, long y);
    [DllImport(Name)] public static extern Status lw_stream_poll(StreamHandle stream, out RawChunkEvent next);
    [DllImport(Name)] public static extern Status lw_stream_wait(StreamHandle stream, out RawChunkEvent next);
    [DllImport(Name)] public static extern Status lw_stream_find(
        StreamHandle stream, long x, long y, out WorldHandle world);
    [DllImport(Name)] public static extern Status lw_stream_cancel(StreamHandle stream);
    [DllImport(Name)] public static extern Status lw_stream_describe(StreamHandle stream, out RawStreamInfo info);
    [DllImport(Name)] public static extern void lw_stream_free(nint stream);
    [DllImport(Name)] public static extern Status lw_find_path(
        WorldHandle world, Cell* from, Cell* to, RawPathRules* rules, out RawPath path);
    [DllImport(Name)] public static extern void lw_path_free(RawPath* path);
    [DllImport(Name)] public static extern Status lw_roll_loot(
        PipelineHandle pipeline, ulong seed, byte* state, byte** set, out WorldHandle drops, out byte* nextState);
}

namespace Landweave;

/// <summary>The values are the command line's exit statuses.</summary>
public enum Status
{
    Ok = 0,
    /// <summary>A guarantee or a solver failed for this seed.</summary>
    NoValidWorld = 1,
    BadInput = 2,
    /// <summary>A plugin or the system failed.</summary>
    Fault = 3,
    Cancelled = 130,
}

/// <summary>All that the library reports. The message is ready to show to a user.</summary>
public sealed class LandweaveException(Status status, string message) : Exception(message)
{
    public Status Status { get; } = status;
}

using System.Diagnostics;
using System.Globalization;
using System.Net.Sockets;
using System.Text;
using Landweave;

// C#'s side of the breadth benchmark. tools/bindings/errands runs it, and describes the messages.
var pipelines = new Dictionary<(string Name, long Width, long Height), Pipeline>();

double Microseconds(string[] errand)
{
    var key = (Name: errand[0], Width: long.Parse(errand[1]), Height: long.Parse(errand[2]));
    if (!pipelines.TryGetValue(key, out Pipeline? pipeline))
        pipelines[key] = pipeline = Pipeline.Load(key.Name, new Settings { Size = (key.Width, key.Height) });
    long start = Stopwatch.GetTimestamp();
    using (World world = pipeline.Generate(new Request { Seed = ulong.Parse(errand[3]), Threads = 1 }))
    {
        string action = errand[4];
        if (action != "generate") start = Stopwatch.GetTimestamp();
        if (action == "features") _ = world.Features().Sum(feature => feature.Anchor.X + feature.Properties.Count);
        else if (action != "generate") world.Save(action);
    }
    return Stopwatch.GetElapsedTime(start).TotalMicroseconds;
}

using var parent = new NetworkStream(new Socket(new SafeSocketHandle(3, ownsHandle: true)), ownsSocket: true);
var length = new byte[8];
while (parent.ReadAtLeast(length, length.Length, throwOnEndOfStream: false) == length.Length)
{
    var errand = new byte[BitConverter.ToInt64(length)];
    parent.ReadExactly(errand);
    string answer = Microseconds(Encoding.UTF8.GetString(errand).Split('\n')).ToString(CultureInfo.InvariantCulture);
    parent.Write([.. BitConverter.GetBytes((long)answer.Length), .. Encoding.UTF8.GetBytes(answer)]);
}

namespace Landweave.Sample;

/// <summary>The least that can stand in for an ECS.</summary>
public sealed class EntityList : IEntities
{
    private readonly List<object?[]> entities = [];

    public void Create<T1, T2>(T1 first, T2 second) => entities.Add([first, second]);
    public void Create<T1, T2, T3>(T1 first, T2 second, T3 third) => entities.Add([first, second, third]);

    public T[] All<T>() => entities.SelectMany(components => components.OfType<T>()).ToArray();
}

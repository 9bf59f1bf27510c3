package depth

func Of(n int) int {
	if n == 0 {
		return 0
	}
	return Of(n-1) + 1
}

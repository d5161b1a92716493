/* SPDX-License-Identifier: MIT */

/* ComPtr, from Microsoft's DirectX-Headers. */

#pragma once
#pragma GCC system_header

#include <wsl/wrladapter.h>

/* Windows' has these too. Without them, two ComPtr would compare as two truth values. */
namespace Microsoft {
namespace WRL {

template <typename A, typename B>
bool
operator==(const ComPtr<A> &a, const ComPtr<B> &b) noexcept
{
   return a.Get() == b.Get();
}

template <typename A, typename B>
bool
operator!=(const ComPtr<A> &a, const ComPtr<B> &b) noexcept
{
   return a.Get() != b.Get();
}

template <typename A, typename B>
bool
operator<(const ComPtr<A> &a, const ComPtr<B> &b) noexcept
{
   return a.Get() < b.Get();
}

} // namespace WRL
} // namespace Microsoft
